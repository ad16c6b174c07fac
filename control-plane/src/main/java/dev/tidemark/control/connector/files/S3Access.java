package dev.tidemark.control.connector.files;

import dev.tidemark.control.cluster.ClusterException;
import dev.tidemark.control.cluster.FlinkSettings;
import dev.tidemark.control.cluster.JobManagerProbe;
import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.job.connector.files.S3Probe;
import dev.tidemark.job.connector.files.S3Probe.Depth;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Asks the cluster whether it can use S3. Methods throw {@link ClusterException} if it does not say. */
@Service
class S3Access {
    /** The first probe also loads the plugin, which takes many seconds on a busy machine. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final JobManagerProbe jobManager;
    private final FlinkSettings settings;

    S3Access(JobManagerProbe jobManager, FlinkSettings settings) {
        this.jobManager = jobManager;
        this.settings = settings;
    }

    /** Empty if the cluster has the plugin, and the bucket answers it. */
    Optional<Fault> bucketFault(String url) {
        return probe(Depth.BUCKET, url);
    }

    /** Empty if the cluster has the plugin. S3 is not asked. */
    Optional<Fault> pluginFault(String url) {
        return probe(Depth.PLUGIN, url).filter(S3Probe::lacksPlugin);
    }

    private Optional<Fault> probe(Depth depth, String url) {
        // Flink silences its process's standard output while it plans, and here that is the service's log.
        if (!settings.embedded()) {
            return FaultException.find(jobManager.run(S3Probe.class, List.of(depth.name(), url)));
        }
        try {
            return S3Probe.run(depth, url, PATIENCE);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new ClusterException("interrupted", false, interrupted);
        }
    }
}

package dev.tidemark.control.cluster;

import dev.tidemark.job.WarmUpJob;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.webmonitor.handlers.JarRunHeaders;
import org.apache.flink.runtime.webmonitor.handlers.JarRunMessageParameters;
import org.apache.flink.runtime.webmonitor.handlers.JarRunRequestBody;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.stereotype.Component;

/**
 * Runs an empty job on the embedded cluster while the service starts. The first job loads thousands of Flink's classes,
 * for which a sync would otherwise wait two seconds.
 */
@Component
class WarmUp implements InitializingBean, DisposableBean {
    private final Thread thread = new Thread(this::submit, "warm-up");
    private final FlinkRest rest;
    private final JobJar jar;
    private final Cluster cluster;
    private final FlinkSettings settings;

    WarmUp(FlinkRest rest, JobJar jar, Cluster cluster, FlinkSettings settings) {
        this.rest = rest;
        this.jar = jar;
        this.cluster = cluster;
        this.settings = settings;
    }

    @Override
    public void afterPropertiesSet() {
        if (settings.embedded()) {
            thread.start();
        }
    }

    /** A cluster that closes during a submission fills the log with failures. */
    @Override
    public void destroy() throws InterruptedException {
        thread.join();
    }

    private void submit() {
        try {
            JarRunMessageParameters parameters = new JarRunMessageParameters();
            parameters.jarIdPathParameter.resolve(jar.uploaded(null));
            rest.change(
                    JarRunHeaders.getInstance(),
                    parameters,
                    new JarRunRequestBody(WarmUpJob.class.getName(), List.of(), 1, null, false, null, null, Map.of()));
            cluster.list();
        } catch (ClusterException failed) {
            LoggerFactory.getLogger(WarmUp.class).debug("The warm-up did not run", failed);
        }
    }
}

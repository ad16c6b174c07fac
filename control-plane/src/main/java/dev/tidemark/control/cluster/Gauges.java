package dev.tidemark.control.cluster;

import dev.tidemark.core.model.plan.Json;
import dev.tidemark.core.model.report.MetricNames;
import dev.tidemark.core.model.report.ReaderReport;
import dev.tidemark.core.model.report.WriterReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.runtime.rest.messages.JobMessageParameters;
import org.apache.flink.runtime.rest.messages.job.JobDetailsHeaders;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo.JobVertexDetailsInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads what jobs report through Flink's metrics. */
@Service
public class Gauges {
    private static final String READER = "." + MetricNames.GROUP + "." + MetricNames.READER_REPORT;
    private static final String WRITER = "." + MetricNames.GROUP + "." + MetricNames.WRITER_REPORT;

    private record Tasks(int parallelism, GaugeSource.OfVertex gauges) {}

    private final FlinkRest rest;
    private final GaugeSource source;

    Gauges(FlinkRest rest, Optional<EmbeddedCluster> embedded) {
        this.rest = rest;
        this.source = embedded.map(EmbeddedCluster::gauges).orElseGet(() -> new RestGauges(rest));
    }

    /** Makes later readings fresh, for all jobs. */
    public void refill() {
        source.refill();
    }

    public OfJob of(JobKey key) {
        return new OfJob(key);
    }

    /** The chain of operators that ends in the target has the gauges. A job out of Kafka has another before it. */
    static Optional<JobVertexDetailsInfo> writingVertex(JobDetailsInfo job) {
        return job.getJobVertexInfos().stream()
                .filter(vertex -> vertex.getName().contains("target"))
                .findFirst();
    }

    static boolean isReport(String name) {
        return isOfReader(name) || name.endsWith(WRITER);
    }

    static boolean hasBothReports(List<String> names) {
        return Stream.of(READER, WRITER).allMatch(gauge -> names.stream().anyMatch(name -> name.endsWith(gauge)));
    }

    /** The report of many tables has further parts, which end in a digit. */
    private static boolean isOfReader(String name) {
        return name.endsWith(READER) || name.startsWith(READER, name.length() - READER.length() - 1);
    }

    /** One job's gauges. Thread-safe. */
    public final class OfJob {
        private final JobKey key;
        private volatile @Nullable Tasks tasks;

        private OfJob(JobKey key) {
            this.key = key;
        }

        public JobKey key() {
            return key;
        }

        public Reports read() {
            Map<Integer, ReaderReport> readers = new HashMap<>();
            Map<Integer, WriterReport> writers = new HashMap<>();
            Tasks known = tasks();
            known.gauges().read().forEach((name, value) -> {
                int subtask = Integer.parseInt(name.substring(0, name.indexOf('.')));
                if (isOfReader(name)) {
                    readers.merge(subtask, Json.read(value, ReaderReport.class), ReaderReport::plus);
                } else {
                    writers.put(subtask, Json.read(value, WriterReport.class));
                }
            });
            return new Reports(known.parallelism(), readers, writers);
        }

        private Tasks tasks() {
            Tasks known = tasks;
            if (known == null) {
                JobMessageParameters parameters = new JobMessageParameters();
                parameters.jobPathParameter.resolve(key.id());
                JobVertexDetailsInfo vertex = writingVertex(rest.get(JobDetailsHeaders.getInstance(), parameters))
                        .orElseThrow(() -> new ClusterException("the job has no tasks yet", true, null));
                int parallelism = vertex.getParallelism();
                known = new Tasks(parallelism, source.of(key.id(), vertex.getJobVertexID(), parallelism));
                tasks = known;
            }
            return known;
        }
    }
}

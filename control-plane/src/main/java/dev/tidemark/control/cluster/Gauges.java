package dev.tidemark.control.cluster;

import dev.tidemark.core.model.plan.Json;
import dev.tidemark.core.model.report.MetricNames;
import dev.tidemark.core.model.report.ReaderReport;
import dev.tidemark.core.model.report.WriterReport;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.runtime.rest.messages.JobMessageParameters;
import org.apache.flink.runtime.rest.messages.job.JobDetailsHeaders;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo.JobVertexDetailsInfo;
import org.apache.flink.runtime.rest.messages.job.metrics.JobManagerMetricsHeaders;
import org.apache.flink.runtime.rest.messages.job.metrics.JobVertexMetricsHeaders;
import org.apache.flink.runtime.rest.messages.job.metrics.JobVertexMetricsMessageParameters;
import org.apache.flink.runtime.rest.messages.job.metrics.Metric;
import org.apache.flink.runtime.rest.messages.job.metrics.MetricsFilterParameter;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads what jobs report through Flink's metrics. */
@Service
public class Gauges {
    private static final String READER = "." + MetricNames.GROUP + "." + MetricNames.READER_REPORT;
    private static final String WRITER = "." + MetricNames.GROUP + "." + MetricNames.WRITER_REPORT;
    /** Flink cuts a request line at 4 KB. */
    private static final int NAMES_PER_REQUEST = 24;

    private final FlinkRest rest;
    private final @Nullable LocalGauges local;

    Gauges(FlinkRest rest, Optional<EmbeddedCluster> embedded) {
        this.rest = rest;
        this.local = embedded.map(EmbeddedCluster::gauges).orElse(null);
    }

    /** Flink's REST API answers from a cache, which any request for metrics makes it refill afterwards, for all jobs. */
    public void refill() {
        if (local == null) {
            rest.get(JobManagerMetricsHeaders.getInstance());
        }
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

    /** The report of many tables has further parts, which end in a digit. */
    private static boolean isOfReader(String name) {
        return name.endsWith(READER) || name.startsWith(READER, name.length() - READER.length() - 1);
    }

    /** One job's gauges. It remembers their names, so that a reading takes one request at most. Thread-safe. */
    public final class OfJob {
        private final JobKey key;
        private volatile @Nullable JobVertexDetailsInfo vertex;
        private volatile List<String> names = List.of();
        /** A task that has ended keeps its last report, as it does in the REST API. */
        private final Map<String, String> lastInPlace = new HashMap<>();

        private OfJob(JobKey key) {
            this.key = key;
        }

        public JobKey key() {
            return key;
        }

        public Reports read() {
            Map<Integer, ReaderReport> readers = new HashMap<>();
            Map<Integer, WriterReport> writers = new HashMap<>();
            Map<String, String> values = local == null ? throughRest() : inPlace(local, vertex());
            values.forEach((name, value) -> {
                int subtask = Integer.parseInt(name.substring(0, name.indexOf('.')));
                if (isOfReader(name)) {
                    readers.merge(subtask, Json.read(value, ReaderReport.class), ReaderReport::plus);
                } else {
                    writers.put(subtask, Json.read(value, WriterReport.class));
                }
            });
            return new Reports(vertex().getParallelism(), readers, writers);
        }

        private synchronized Map<String, String> inPlace(LocalGauges gauges, JobVertexDetailsInfo of) {
            lastInPlace.putAll(
                    gauges.read(key.id().toString(), of.getJobVertexID().toString()));
            return new TreeMap<>(lastInPlace);
        }

        private Map<String, String> throughRest() {
            Map<String, String> values = new TreeMap<>();
            List<String> all = names();
            for (int from = 0; from < all.size(); from += NAMES_PER_REQUEST) {
                fetch(all.subList(from, Math.min(all.size(), from + NAMES_PER_REQUEST)))
                        .forEach(metric -> values.put(metric.getId(), metric.getValue()));
            }
            return values;
        }

        /** A name is the subtask's number, the operator's name, and then the gauge's own. */
        private List<String> names() {
            if (!Stream.of(READER, WRITER).allMatch(gauge -> names.stream().anyMatch(name -> name.endsWith(gauge)))) {
                names = fetch(List.of()).stream()
                        .map(Metric::getId)
                        .filter(Gauges::isReport)
                        .map(name -> name.substring(name.indexOf('.')))
                        .distinct()
                        .flatMap(name ->
                                IntStream.range(0, vertex().getParallelism()).mapToObj(subtask -> subtask + name))
                        .toList();
            }
            return names;
        }

        private Collection<Metric> fetch(List<String> wanted) {
            JobVertexMetricsMessageParameters parameters = new JobVertexMetricsMessageParameters();
            parameters.jobPathParameter.resolve(key.id());
            parameters.jobVertexIdPathParameter.resolve(vertex().getJobVertexID());
            if (!wanted.isEmpty()) {
                parameters.getQueryParameters().stream()
                        .filter(MetricsFilterParameter.class::isInstance)
                        .forEach(filter -> ((MetricsFilterParameter) filter).resolve(wanted));
            }
            return rest.get(JobVertexMetricsHeaders.getInstance(), parameters).getMetrics();
        }

        private JobVertexDetailsInfo vertex() {
            JobVertexDetailsInfo known = vertex;
            if (known == null) {
                JobMessageParameters parameters = new JobMessageParameters();
                parameters.jobPathParameter.resolve(key.id());
                known = writingVertex(rest.get(JobDetailsHeaders.getInstance(), parameters))
                        .orElseThrow(() -> new ClusterException("the job has no tasks yet", true, null));
                vertex = known;
            }
            return known;
        }
    }
}

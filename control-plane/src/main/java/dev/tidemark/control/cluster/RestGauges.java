package dev.tidemark.control.cluster;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.apache.flink.runtime.rest.messages.job.metrics.JobManagerMetricsHeaders;
import org.apache.flink.runtime.rest.messages.job.metrics.JobVertexMetricsHeaders;
import org.apache.flink.runtime.rest.messages.job.metrics.JobVertexMetricsMessageParameters;
import org.apache.flink.runtime.rest.messages.job.metrics.Metric;
import org.apache.flink.runtime.rest.messages.job.metrics.MetricsFilterParameter;

/** The reports of an existing cluster's jobs, read through Flink's REST API. */
final class RestGauges implements GaugeSource {
    /** Flink cuts a request line at 4 KB. */
    private static final int NAMES_PER_REQUEST = 24;

    private final FlinkRest rest;

    RestGauges(FlinkRest rest) {
        this.rest = rest;
    }

    /** Flink answers from a cache, which any request for metrics makes it refill afterwards, for all jobs. */
    @Override
    public void refill() {
        rest.get(JobManagerMetricsHeaders.getInstance());
    }

    @Override
    public OfVertex of(JobID job, JobVertexID vertex, int parallelism) {
        return new Vertex(job, vertex, parallelism);
    }

    /** It remembers its gauges' names, which saves a request in each reading. */
    private final class Vertex implements OfVertex {
        private final JobID job;
        private final JobVertexID id;
        private final int parallelism;
        private volatile List<String> names = List.of();

        Vertex(JobID job, JobVertexID id, int parallelism) {
            this.job = job;
            this.id = id;
            this.parallelism = parallelism;
        }

        @Override
        public Map<String, String> read() {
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
            if (!Gauges.hasBothReports(names)) {
                names = fetch(List.of()).stream()
                        .map(Metric::getId)
                        .filter(Gauges::isReport)
                        .map(name -> name.substring(name.indexOf('.')))
                        .distinct()
                        .flatMap(name -> IntStream.range(0, parallelism).mapToObj(subtask -> subtask + name))
                        .toList();
            }
            return names;
        }

        private Collection<Metric> fetch(List<String> wanted) {
            JobVertexMetricsMessageParameters parameters = new JobVertexMetricsMessageParameters();
            parameters.jobPathParameter.resolve(job);
            parameters.jobVertexIdPathParameter.resolve(id);
            if (!wanted.isEmpty()) {
                parameters.getQueryParameters().stream()
                        .filter(MetricsFilterParameter.class::isInstance)
                        .forEach(filter -> ((MetricsFilterParameter) filter).resolve(wanted));
            }
            return rest.get(JobVertexMetricsHeaders.getInstance(), parameters).getMetrics();
        }
    }
}

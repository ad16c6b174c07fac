package dev.tidemark.control.cluster;

import dev.tidemark.core.model.report.MetricNames;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;

/**
 * The reports of the embedded cluster's jobs, read in place. Through the REST API they would be a request old, and Flink
 * would gather every metric of every job for them.
 */
final class LocalGauges implements GaugeSource, MetricReporter {
    private record Vertex(String jobId, String vertexId) {}

    private final Map<Vertex, Map<String, Gauge<?>>> byVertex = new HashMap<>();

    @Override
    public OfVertex of(JobID job, JobVertexID vertex, int parallelism) {
        var wanted = new Vertex(job.toString(), vertex.toString());
        // A task that has ended keeps its last report, as it does in the REST API.
        Map<String, String> last = new TreeMap<>();
        return () -> {
            synchronized (last) {
                running(wanted).forEach((name, gauge) -> last.put(name, String.valueOf(gauge.getValue())));
                return new TreeMap<>(last);
            }
        };
    }

    private synchronized Map<String, Gauge<?>> running(Vertex vertex) {
        return Map.copyOf(byVertex.getOrDefault(vertex, Map.of()));
    }

    @Override
    public synchronized void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        if (metric instanceof Gauge<?> gauge && Gauges.isReport(fullName(name, group))) {
            byVertex.computeIfAbsent(vertexOf(group), first -> new HashMap<>()).put(fullName(name, group), gauge);
        }
    }

    /** A task's successor may have taken the name already. */
    @Override
    public synchronized void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
        byVertex.computeIfPresent(vertexOf(group), (vertex, gauges) -> {
            gauges.remove(fullName(name, group), metric);
            return gauges.isEmpty() ? null : gauges;
        });
    }

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}

    private static Vertex vertexOf(MetricGroup group) {
        return new Vertex(variable(group, ScopeFormat.SCOPE_JOB_ID), variable(group, ScopeFormat.SCOPE_TASK_VERTEX_ID));
    }

    private static String fullName(String name, MetricGroup group) {
        return String.join(".", variable(group, ScopeFormat.SCOPE_TASK_SUBTASK_INDEX), MetricNames.GROUP, name);
    }

    private static String variable(MetricGroup group, String name) {
        return group.getAllVariables().getOrDefault(name, "");
    }
}

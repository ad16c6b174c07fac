package dev.tidemark.control.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.model.report.MetricNames;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.junit.jupiter.api.Test;

class LocalGaugesTest {
    private static final JobID JOB = new JobID();
    private static final JobVertexID VERTEX = new JobVertexID();
    private static final MetricGroup TASK = new UnregisteredMetricsGroup() {
        @Override
        public Map<String, String> getAllVariables() {
            return Map.of("<job_id>", JOB.toString(), "<task_id>", VERTEX.toString(), "<subtask_index>", "1");
        }
    };

    private final LocalGauges gauges = new LocalGauges();
    private final GaugeSource.OfVertex vertex = gauges.of(JOB, VERTEX, 2);

    @Test
    void readsOnlyTheJobsReportsAndEachTimeAnew() {
        Gauge<Integer> counting = new AtomicInteger()::incrementAndGet;
        gauges.notifyOfAddedMetric(counting, MetricNames.READER_REPORT, TASK);
        gauges.notifyOfAddedMetric(counting, MetricNames.ROWS_BEHIND, TASK);

        assertThat(vertex.read()).isEqualTo(Map.of("1.tidemark.readerReport", "1"));
        assertThat(vertex.read().values()).containsExactly("2");
        assertThat(gauges.of(new JobID(), VERTEX, 2).read()).isEmpty();
    }

    @Test
    void aTaskThatEndsLateLeavesItsSuccessorsReport() {
        Gauge<String> failed = () -> "old";
        Gauge<String> successor = () -> "new";
        gauges.notifyOfAddedMetric(failed, MetricNames.WRITER_REPORT, TASK);
        gauges.notifyOfAddedMetric(successor, MetricNames.WRITER_REPORT, TASK);

        gauges.notifyOfRemovedMetric(failed, MetricNames.WRITER_REPORT, TASK);
        assertThat(vertex.read().values()).containsExactly("new");

        gauges.notifyOfRemovedMetric(successor, MetricNames.WRITER_REPORT, TASK);
        assertThat(gauges.of(JOB, VERTEX, 2).read()).isEmpty();
        assertThat(vertex.read().values()).as("the last that was read").containsExactly("new");
    }
}

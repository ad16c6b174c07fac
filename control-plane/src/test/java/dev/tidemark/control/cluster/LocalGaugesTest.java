package dev.tidemark.control.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.model.report.MetricNames;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.junit.jupiter.api.Test;

class LocalGaugesTest {
    private static final MetricGroup TASK = new UnregisteredMetricsGroup() {
        @Override
        public Map<String, String> getAllVariables() {
            return Map.of("<job_id>", "job", "<task_id>", "vertex", "<subtask_index>", "1");
        }
    };

    private final LocalGauges gauges = new LocalGauges();

    @Test
    void readsOnlyTheJobsReportsAndEachTimeAnew() {
        Gauge<Integer> counting = new AtomicInteger()::incrementAndGet;
        gauges.notifyOfAddedMetric(counting, MetricNames.READER_REPORT, TASK);
        gauges.notifyOfAddedMetric(counting, MetricNames.ROWS_BEHIND, TASK);

        assertThat(gauges.read("job", "vertex")).isEqualTo(Map.of("1.tidemark.readerReport", "1"));
        assertThat(gauges.read("job", "vertex").values()).containsExactly("2");
        assertThat(gauges.read("another", "vertex")).isEmpty();
    }

    @Test
    void aTaskThatEndsLateLeavesItsSuccessorsReport() {
        Gauge<String> failed = () -> "old";
        Gauge<String> successor = () -> "new";
        gauges.notifyOfAddedMetric(failed, MetricNames.WRITER_REPORT, TASK);
        gauges.notifyOfAddedMetric(successor, MetricNames.WRITER_REPORT, TASK);

        gauges.notifyOfRemovedMetric(failed, MetricNames.WRITER_REPORT, TASK);
        assertThat(gauges.read("job", "vertex").values()).containsExactly("new");

        gauges.notifyOfRemovedMetric(successor, MetricNames.WRITER_REPORT, TASK);
        assertThat(gauges.read("job", "vertex")).isEmpty();
    }
}

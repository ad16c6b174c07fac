package dev.tidemark.control.cluster;

import static org.apache.flink.runtime.metrics.ReporterSetupBuilder.EVENT_SETUP_BUILDER;
import static org.apache.flink.runtime.metrics.ReporterSetupBuilder.METRIC_SETUP_BUILDER;
import static org.apache.flink.runtime.metrics.ReporterSetupBuilder.TRACE_SETUP_BUILDER;

import java.time.Duration;
import java.util.ArrayList;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.runtime.dispatcher.MemoryExecutionGraphInfoStore;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.metrics.MetricRegistryConfiguration;
import org.apache.flink.runtime.metrics.MetricRegistryImpl;
import org.apache.flink.runtime.metrics.filter.DefaultReporterFilters;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** Flink's MiniCluster, with the parts that no setting of it can replace. */
final class InProcessFlink extends MiniCluster {
    private final MetricReporter own;

    /** @param own is told of all metrics, beside the reporters that the configuration names */
    InProcessFlink(MiniClusterConfiguration configuration, MetricReporter own) {
        super(configuration);
        this.own = own;
    }

    @Override
    protected MetricRegistryImpl createMetricRegistry(Configuration settings, long largestMessage) {
        var reporters = new ArrayList<>(METRIC_SETUP_BUILDER.fromConfiguration(
                settings, DefaultReporterFilters::metricsFromConfiguration, null));
        reporters.add(METRIC_SETUP_BUILDER.forReporter("tidemark", own));
        return new MetricRegistryImpl(
                MetricRegistryConfiguration.fromConfiguration(settings, largestMessage),
                reporters,
                TRACE_SETUP_BUILDER.fromConfiguration(settings, DefaultReporterFilters::tracesFromConfiguration, null),
                EVENT_SETUP_BUILDER.fromConfiguration(settings, DefaultReporterFilters::eventsFromConfiguration, null));
    }

    /** Heeds {@code jobstore.max-capacity}. Flink's own factory keeps every ended job on the heap and in each listing. */
    @Override
    protected DispatcherResourceManagerComponentFactory createDispatcherResourceManagerComponentFactory() {
        var flinks = super.createDispatcherResourceManagerComponentFactory();
        return (settings, id, io, rpc, ha, blobs, beats, tokens, metrics, unbounded, queries, enrichers, fatal) -> {
            unbounded.close();
            var ended = new MemoryExecutionGraphInfoStore(
                    Duration.ZERO, settings.get(JobManagerOptions.JOB_STORE_MAX_CAPACITY), null, null);
            return flinks.create(
                    settings, id, io, rpc, ha, blobs, beats, tokens, metrics, ended, queries, enrichers, fatal);
        };
    }
}

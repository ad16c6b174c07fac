package dev.tidemark.job;

import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.job.feed.Destination;
import dev.tidemark.job.source.PollingSource;
import dev.tidemark.job.source.SubscriptionSource;
import dev.tidemark.job.source.reader.Comparisons;
import dev.tidemark.job.wire.RowBatchType;
import java.util.ServiceLoader;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Runs on the JobManager, and touches no database. */
public final class SyncJob {
    private SyncJob() {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        JobSettings settings = JobSettings.from(flink.getConfiguration());
        define(flink, settings);
        flink.executeAsync(settings.sync().name());
    }

    /** Source and sink are chained: a batch is committed by the time that the reader has emitted it. */
    private static void define(StreamExecutionEnvironment flink, JobSettings settings) {
        flink.setParallelism(settings.sync().parallelism());
        flink.getConfig().enableObjectReuse();
        // There are no watermarks, and their timer would wake each reader five times a second.
        flink.getConfig().setAutoWatermarkInterval(0);
        var rows = settings.sync().subscription() == null
                ? polled(flink, settings)
                : ServiceLoader.load(SubscriptionSource.class, SubscriptionSource.class.getClassLoader())
                        .findFirst()
                        .orElseThrow()
                        .rows(
                                flink,
                                settings.sync(),
                                settings.sources().single(),
                                settings.target(),
                                settings.ledger());
        Sinks.attach(
                rows,
                new Destination(settings.target(), settings.sync(), settings.ledger()),
                settings.sync().subscription() == null && settings.sync().mode() != Mode.ONCE);
    }

    private static DataStream<RowBatch> polled(StreamExecutionEnvironment flink, JobSettings settings) {
        // The uids name the state in every savepoint, and must never change.
        return flink.fromSource(
                        new PollingSource(
                                settings.sources(),
                                settings.sync(),
                                new Comparisons(settings.sources(), settings.target(), settings.ledger())),
                        WatermarkStrategy.noWatermarks(),
                        "source",
                        new RowBatchType())
                .uid("source");
    }
}

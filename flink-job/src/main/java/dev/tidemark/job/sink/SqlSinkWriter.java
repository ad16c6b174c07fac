package dev.tidemark.job.sink;

import dev.tidemark.core.connection.SerialExecutors;
import dev.tidemark.core.connection.SqlFaults;
import dev.tidemark.core.lease.WriteFence;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.sink.TargetWriter;
import dev.tidemark.job.wire.Failures;
import dev.tidemark.job.wire.ReportGauge;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.metrics.groups.SinkWriterMetricGroup;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * Writes on a thread of its own and waits for it. A JDBC call cannot be interrupted, and Flink kills a TaskManager
 * whose task does not end when it is cancelled.
 */
final class SqlSinkWriter implements SinkWriter<RowBatch> {
    /** Before the server would end the session. */
    private static final int IDLE_SECONDS = 15;

    private final TargetWriter writer;
    private final ReportGauge report;
    private final SinkWriterMetricGroup metrics;
    private final ScheduledThreadPoolExecutor thread;
    private final ThrowingRunnable<IOException> ended;
    private final boolean isolatesFaults;
    private Future<?> idleRelease;
    private volatile long lastWriteMillis;

    /** @param ended runs once the last row is in the target */
    SqlSinkWriter(
            TargetWriter writer,
            SinkWriterMetricGroup metrics,
            SyncPlan sync,
            boolean restored,
            ThrowingRunnable<IOException> ended) {
        this.ended = ended;
        this.writer = writer;
        this.metrics = metrics;
        this.thread = SerialExecutors.endingAfter(
                Duration.ofSeconds(IDLE_SECONDS), new ExecutorThreadFactory("tidemark-write-" + sync.name()));
        this.isolatesFaults = sync.isolatesFaults();
        this.idleRelease = thread.schedule(writer::release, IDLE_SECONDS, TimeUnit.SECONDS);
        this.report = new ReportGauge(metrics, writer::substitutions, List::of);
        metrics.setCurrentSendTimeGauge(() -> lastWriteMillis);
        run(restored ? writer::resume : writer::prepare);
    }

    @Override
    public void write(RowBatch batch, Context context) {
        long began = System.nanoTime();
        idleRelease.cancel(false);
        run(() -> writeOrRefuse(batch));
        idleRelease = thread.schedule(writer::release, IDLE_SECONDS, TimeUnit.SECONDS);
        lastWriteMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
        metrics.getNumRecordsSendCounter().inc(batch.rows());
        metrics.getNumBytesSendCounter().inc(batch.size());
        batch.discard();
    }

    @Override
    public void flush(boolean endOfInput) throws IOException, InterruptedException {
        // No row is held back.
        run(writer::confirm);
        if (endOfInput) {
            ended.run();
            report.awaitLastRead();
        }
    }

    @Override
    public void close() {
        writer.close();
        thread.shutdownNow();
    }

    /** Of many tables, one that the target does not take waits, and the others go on. */
    private void writeOrRefuse(RowBatch batch) {
        try {
            writer.write(batch);
        } catch (FaultException failure) {
            if (!isolatesFaults || !SqlFaults.isOfOneTarget(failure.fault())) {
                throw failure;
            }
            batch.refuse(failure.fault().retried());
        }
    }

    private void run(Runnable work) {
        try {
            thread.submit(() -> {
                        WriteFence.check();
                        work.run();
                    })
                    .get();
        } catch (InterruptedException cancelled) {
            close();
            Thread.currentThread().interrupt();
            throw Failures.forFlink(cancelled);
        } catch (ExecutionException failed) {
            close();
            throw Failures.forFlink(failed);
        }
    }
}

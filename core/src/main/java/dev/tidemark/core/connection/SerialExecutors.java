package dev.tidemark.core.connection;

import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Executors for the work on one connection. A quiet sync should hold few threads, so theirs ends when it is idle. */
public final class SerialExecutors {
    private SerialExecutors() {}

    public static ScheduledThreadPoolExecutor endingAfter(Duration idle, ThreadFactory threads) {
        var executor = new ScheduledThreadPoolExecutor(1, threads);
        executor.setRemoveOnCancelPolicy(true);
        executor.setKeepAliveTime(idle.toNanos(), TimeUnit.NANOSECONDS);
        executor.allowCoreThreadTimeOut(true);
        // Work that comes just as the idle thread ends could otherwise start two.
        executor.setMaximumPoolSize(1);
        return executor;
    }
}

package dev.tidemark.core.sink;

import dev.tidemark.core.connection.AdaptiveTimeout;
import dev.tidemark.core.connection.SerialExecutors;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Drops one thread's connection to a target when work on it takes too long. A socket's own timeout would not do: it
 * covers reads only, and a large batch gets stuck while it is being sent.
 */
public final class Watchdog implements AutoCloseable {
    /** The connection was dropped, and the same work will get more time on the next. */
    public static final class TimedOut extends SQLException {
        private static final long serialVersionUID = 1L;

        TimedOut(SQLException cause) {
            super("The target did not answer in time", "08006", cause);
        }
    }

    private static final Duration LONGEST_IDLE = Duration.ofSeconds(5);

    private final AdaptiveTimeout timeout;
    private final ScheduledThreadPoolExecutor alarms = SerialExecutors.endingAfter(LONGEST_IDLE, alarm -> {
        Thread thread = new Thread(alarm, "tidemark-watchdog");
        thread.setDaemon(true);
        return thread;
    });

    public Watchdog(Duration longest) {
        timeout = new AdaptiveTimeout(longest);
        // Once the watchdog is closed, no connection is left to watch.
        alarms.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    }

    public <T> T watch(TargetCalls.Call<T> work, Runnable drop) throws SQLException {
        long began = System.nanoTime();
        Future<?> alarm = dropIfLate(drop);
        try {
            T value = work.make();
            timeout.learn(Duration.ofNanos(System.nanoTime() - began));
            return value;
        } catch (SQLException e) {
            boolean late = System.nanoTime() - began >= timeout.current().toNanos();
            throw late && timeout.extend() ? new TimedOut(e) : e;
        } finally {
            alarm.cancel(false);
        }
    }

    /** Before work that must not be repeated: it has all the time at once, and never ends in {@link TimedOut}. */
    public void extendFully() {
        timeout.extendFully();
    }

    /** The caller cancels the result once it is done. */
    public Future<?> dropIfLate(Runnable drop) {
        return alarms.schedule(drop, timeout.current().toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Any thread may call this. */
    @Override
    public void close() {
        alarms.shutdownNow();
    }
}

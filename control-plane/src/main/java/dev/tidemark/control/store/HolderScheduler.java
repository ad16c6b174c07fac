package dev.tidemark.control.store;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledFuture;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.stereotype.Component;

/** Runs each {@code @Scheduled} method that has a delay or a rate only while this service may act. */
@Component("taskScheduler")
class HolderScheduler extends ThreadPoolTaskScheduler {
    private static final long serialVersionUID = 1L;

    private final transient Heartbeat heartbeat;

    HolderScheduler(Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        setThreadNamePrefix("scheduling-");
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return super.scheduleWithFixedDelay(guarded(task), delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant start, Duration delay) {
        return super.scheduleWithFixedDelay(guarded(task), start, delay);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return super.scheduleAtFixedRate(guarded(task), period);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant start, Duration period) {
        return super.scheduleAtFixedRate(guarded(task), start, period);
    }

    private Runnable guarded(Runnable task) {
        return () -> {
            if (heartbeat.mayAct()) {
                task.run();
            }
        };
    }
}

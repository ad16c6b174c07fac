package dev.tidemark.control.run;

import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * The rest between two rounds. A round lists every job, and has an existing cluster gather all their metrics. So the rest
 * grows with the number of jobs, and so does the age of their reports.
 */
@Component
public class RoundsRest {
    private static final int FEW_JOBS = 10;
    private static final long MILLIS_FOR_JOB = 50;
    private static final long LONGEST_MILLIS = 5000;

    private volatile Duration length = Duration.ZERO;
    private volatile long beganNanos = System.nanoTime();

    /** Of the newest rest. */
    public Duration length() {
        return length;
    }

    void begin(long jobs) {
        beganNanos = System.nanoTime();
        length = Duration.ofMillis(jobs <= FEW_JOBS ? 0 : Math.min(LONGEST_MILLIS, MILLIS_FOR_JOB * jobs));
    }

    /** For a sync that is starting or stopping, which takes several rounds. */
    void end() {
        length = Duration.ZERO;
    }

    boolean isOver() {
        return System.nanoTime() - beganNanos >= length.toNanos();
    }
}

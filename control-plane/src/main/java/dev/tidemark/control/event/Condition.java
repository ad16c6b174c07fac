package dev.tidemark.control.event;

import dev.tidemark.control.lag.Health;
import dev.tidemark.control.run.SyncState;

/** What the operator is told of a sync. */
enum Condition {
    FAILED,
    LAGGING,
    DEGRADED,
    RECOVERED;

    /** The condition that follows this one. A verdict that is yet to show its outcome changes nothing. */
    Condition next(Health.Status health, SyncState state) {
        return switch (health) {
            case FAILED -> FAILED;
            // A sync that failed is behind as it starts again, and that is no news before it runs.
            case BEHIND -> this == FAILED && state != SyncState.RUNNING ? FAILED : LAGGING;
            case DEGRADED -> DEGRADED;
            case HEALTHY -> RECOVERED;
            case RECOVERING, UNKNOWN, PAUSED -> this;
        };
    }
}

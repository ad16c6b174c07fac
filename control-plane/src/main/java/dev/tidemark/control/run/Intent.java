package dev.tidemark.control.run;

import java.time.Duration;

/**
 * What is wanted of a sync's job.
 *
 * @param request counts all requests; a failed sync waits for the next
 * @param revision counts those that a running job must be replaced for
 * @param lineage counts those that discard the position
 */
record Intent(String syncId, Wanted wanted, long failAfterMillis, long request, long revision, long lineage) {
    enum Wanted {
        RUNNING,
        PAUSED,
        /** To run, but not at this hour. */
        RESTING,
        GONE
    }

    Duration failAfter() {
        return Duration.ofMillis(failAfterMillis);
    }
}

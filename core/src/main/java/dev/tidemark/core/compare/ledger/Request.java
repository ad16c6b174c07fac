package dev.tidemark.core.compare.ledger;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A verification that is wanted.
 *
 * @param id sorts by time
 * @param confirmed by place, the holds whose rows it is to remove
 */
public record Request(String id, Cause cause, boolean repair, Map<String, DeleteHistory.Hold> confirmed, Instant at) {
    static final String ID = "[0-9a-f]{16}";

    public Request {
        confirmed = requireNonNullElse(confirmed, Map.of());
    }

    public static Request of(Cause cause, boolean repair) {
        return of(cause, repair, Map.of());
    }

    public static Request confirming(Map<String, DeleteHistory.Hold> holds) {
        return of(Cause.REQUEST, true, holds);
    }

    private static Request of(Cause cause, boolean repair, Map<String, DeleteHistory.Hold> confirmed) {
        Instant now = Instant.now();
        String id = "%012x%04x"
                .formatted(now.toEpochMilli(), ThreadLocalRandom.current().nextInt(1 << 16));
        return new Request(id, cause, repair, confirmed, now);
    }
}

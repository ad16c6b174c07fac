package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.batch.RowBatch;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Holds the tail's position, and sends each page together with the position that accounts for it. */
final class RowEmitter {
    private final Outlet outlet;
    private final InstantSource time;
    private final int mostHashes;
    private Duration waited = Duration.ZERO;
    private Instant sentAt = Instant.MIN;
    private TailPosition position;

    RowEmitter(TailPosition position, Outlet outlet, InstantSource time, int mostHashes) {
        this.position = position;
        this.outlet = outlet;
        this.time = time;
        this.mostHashes = mostHashes;
    }

    TailPosition position() {
        return position;
    }

    /** The time that it has waited for the outlet so far. */
    Duration waited() {
        return waited;
    }

    /** Whether rows were sent, or a poll has passed offsets. */
    boolean hadNewsWithin(Duration period) {
        Instant since = time.instant().minus(period);
        return sentAt.isAfter(since) || position.hadNewsSince(since);
    }

    void update(UnaryOperator<TailPosition> change) {
        position = change.apply(position);
    }

    /** Sends the rows that the target is not known to hold. */
    void deliver(RowPage page) {
        RowPage unknown = unknown(page);
        send(unknown.rows(), position.recorded(unknown.images()));
    }

    RowPage unknown(RowPage page) {
        return page.only(image -> !position.holds(image));
    }

    void send(@Nullable RowBatch rows, TailPosition next) {
        position = Upkeep.withHashesUpTo(next, mostHashes);

        if (rows != null && rows.rows() > 0) {
            sentAt = time.instant();
            outlet.send(rows, position);
            waited = waited.plus(Duration.between(sentAt, time.instant()));
        }
    }
}

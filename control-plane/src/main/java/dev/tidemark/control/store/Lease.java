package dev.tidemark.control.store;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Of the services on one store, at most one holds the lease. Another takes it once its row has stood still for a time.
 * Each measures durations by itself, so their clocks need not agree.
 */
public final class Lease {
    /** From the start of the last renewal. */
    static final Duration HELD_FOR = Duration.ofSeconds(10);

    /** The rest is for the holder to end its jobs. */
    static final Duration TAKEN_AFTER = Duration.ofSeconds(15);

    /** The data directory's lock shows that its last service has ended. Only one on a copy of it would still renew. */
    static final Duration TAKEN_BACK_AFTER = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    private record Held(long term, long renewedAt) {}

    private record Watched(LeaseTable.Row row, long since, boolean first) {}

    private final LeaseTable table;
    private final String self;
    private final boolean alone;
    private final LongSupplier nanos;
    private volatile @Nullable Held held;
    private @Nullable Watched watched;

    /**
     * @param self the same in each run on one data directory
     * @param alone whether no other process can open the store, so that the lease never runs out
     */
    Lease(LeaseTable table, String self, boolean alone, LongSupplier nanos) {
        this.table = table;
        this.self = self;
        this.alone = alone;
        this.nanos = nanos;
    }

    public boolean isHeld() {
        Held last = held;
        return alone || (last != null && !passed(last.renewedAt(), HELD_FOR));
    }

    /** Asks the store, in the caller's transaction, and throws {@link LeaseLost} unless this service is the holder. */
    public void confirm() {
        Held last = held;
        if (!alone && (last == null || table.read().term() != last.term() || !isHeld())) {
            throw new LeaseLost();
        }
    }

    /** Renews the lease, or takes it if it is free. One thread calls this, well within {@link #TAKEN_BACK_AFTER}. */
    void beat() {
        long began = nanos.getAsLong();
        Held last = held;
        if (last != null) {
            held = table.renew(self, last.term()) ? new Held(last.term(), began) : null;
        }
        if (held == null) {
            Watched now = watch(table.read());
            if (passed(now.since(), patienceWith(now)) && table.take(now.row(), self)) {
                held = new Held(now.row().term() + 1, began);
                if (!alone) {
                    LOG.info("This service, {}, has taken the store's lease", self);
                }
            }
        }
    }

    void release() {
        Held last = held;
        held = null;
        if (last != null) {
            table.release(self, last.term());
        }
    }

    private Watched watch(LeaseTable.Row row) {
        Watched before = watched;
        if (before != null && before.row().equals(row)) {
            return before;
        }
        if (!alone && row.holder() != null && (before == null || before.row().term() != row.term())) {
            LOG.info(
                    "Service {} has the store's lease. This one, {}, runs no sync until that has ended",
                    row.holder(),
                    self);
        }
        Watched now = new Watched(row, nanos.getAsLong(), before == null);
        watched = now;
        return now;
    }

    private Duration patienceWith(Watched now) {
        if (alone || now.row().holder() == null) {
            return Duration.ZERO;
        }
        return now.first() && self.equals(now.row().holder()) ? TAKEN_BACK_AFTER : TAKEN_AFTER;
    }

    private boolean passed(long since, Duration duration) {
        return nanos.getAsLong() - since >= duration.toNanos();
    }
}

package dev.tidemark.core.compare;

import dev.tidemark.core.compare.ledger.Ledger;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.reader.Readers;
import dev.tidemark.core.source.Throttle;
import java.time.Duration;
import java.time.InstantSource;

/**
 * What all passes of a sync share.
 *
 * @param throttle holds them to the sync's limit on rows a second
 */
public record Workbench(Subject subject, Readers readers, Ledger ledger, InstantSource time, Throttle throttle) {
    public Workbench(Subject subject, Readers readers, Ledger ledger, InstantSource time) {
        this(subject, readers, ledger, time, throttleOf(subject.sync()));
    }

    /** The time that comparisons and their repairs have spent in the sources so far. */
    public Duration sourceTime() {
        return readers.sourceTime().plus(subject.repairTime());
    }

    private static Throttle throttleOf(SyncPlan sync) {
        Integer limit = sync.limits().rowsPerSecond();
        return new Throttle(limit == null ? Double.POSITIVE_INFINITY : limit);
    }
}

package dev.tidemark.core.mirror;

import dev.tidemark.core.compare.PassOutcome;
import dev.tidemark.core.compare.Workbench;
import dev.tidemark.core.compare.ledger.PassState;
import dev.tidemark.core.compare.ledger.PlaceState;
import dev.tidemark.core.reader.Depth;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Passes over a place's keys alone. They find deletes far sooner than the passes over whole rows of a large table. */
final class KeyPasses extends RollingPasses {
    /** Where whole rows cost less, their passes come often enough. */
    private static final Duration WORTHWHILE_FROM = Duration.ofMillis(500);

    private final RowPasses rows;
    private final boolean wanted;
    private @Nullable String tokenAtStart;
    private @Nullable String tokenCovered;
    private Instant endedAt = Instant.MIN;

    KeyPasses(Workbench bench, PlaceWatch watch, RowPasses rows, @Nullable PassState saved) {
        super(bench, watch, Depth.KEYS, bench.subject().sync().comparing().pacesKeys(watch.place) ? saved : null);
        this.rows = rows;
        this.wanted = bench.subject().sync().comparing().pacesKeys(watch.place);
    }

    boolean areWanted() {
        return wanted;
    }

    @Override
    Need need(Instant now) {
        return wanted && (state() != null || isDue(now)) ? Need.WITHIN_BUDGET : Need.NONE;
    }

    @Override
    double weight() {
        return 2;
    }

    @Override
    void beginning() {
        tokenAtStart = watch.token();
    }

    @Override
    void ended(PassOutcome outcome, Duration sourceTime) {
        endedAt = bench.time().instant();
        tokenCovered = outcome.failures().isEmpty() ? tokenAtStart : null;
        watch.passEnded(outcome, null, sourceTime, endedAt);
    }

    private boolean isDue(Instant now) {
        PlaceState.LastPass last = watch.lastPass();
        boolean rowsAreSlow = !rows.areContinuous()
                || rows.costSoFar().compareTo(WORTHWHILE_FROM) > 0
                || (last != null && last.sourceMillis() > WORTHWHILE_FROM.toMillis());
        boolean unchanged = watch.rests() || (tokenCovered != null && tokenCovered.equals(watch.token()));
        return rowsAreSlow && !unchanged && !watch.isSettling(now) && !now.isBefore(endedAt.plus(LEAST_PAUSE));
    }
}

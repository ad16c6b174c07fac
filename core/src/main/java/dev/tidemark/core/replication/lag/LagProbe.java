package dev.tidemark.core.replication.lag;

import dev.tidemark.core.model.offset.LogState;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.model.offset.StampScale;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.Lag;
import dev.tidemark.core.replication.tail.Cursor;
import dev.tidemark.core.replication.tail.LateRows;
import dev.tidemark.core.replication.tail.Pace;
import dev.tidemark.core.replication.tail.PositionFormat;
import dev.tidemark.core.replication.tail.Range;
import dev.tidemark.core.replication.tail.TableReads.Status;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.core.replication.tail.TailSettings;
import dev.tidemark.core.source.RowCount;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.Sql;
import dev.tidemark.core.source.SqlReads;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the committed rows of a table that a position has not delivered. It remembers when it first saw them, so use
 * one probe for as long as the lag lasts, from one thread at a time.
 */
public final class LagProbe {
    private final SyncPlan sync;
    private final TablePlan table;
    private final SourceLink link;
    private final Sightings sightings = new Sightings();
    private final Pace comparisons = new Pace(Duration.ZERO);
    private @Nullable TailPosition compared;
    private LateRows late = LateRows.NONE;
    private @Nullable Instant lateSince;

    /** On a connection that it may share with the probes of other tables. */
    public LagProbe(SourceLink link, SyncPlan sync, TablePlan table) {
        this.sync = sync;
        this.table = table;
        this.link = link;
    }

    /** Where the table's plan begins; null if that is with a load. */
    public @Nullable TailPosition start() {
        return table.start() == null ? null : PositionFormat.fromText(table.start());
    }

    public @Nullable String offset(TailPosition position, LogState log) {
        return table.logged() ? Objects.toString(log.position(), null) : print(position.offset());
    }

    public @Nullable String settledOffset(TailPosition position) {
        return print(position.settledOffset());
    }

    /**
     * Asks the source now.
     *
     * @param position null if nothing has been delivered
     */
    public Lag measure(@Nullable TailPosition position) {
        Instant now = Instant.now();
        if (table.offset() == null) {
            RowCount all = position == null ? RowCount.of(link, table, Sql.TRUE) : new RowCount(0, false);
            return new Lag(all.rows(), all.estimated(), lateSince(all.rows(), now), null, now);
        }
        TailSettings settings = TailSettings.of(sync, table);
        SqlReads reads = SqlReads.of(link, sync, table, query -> {});
        Status status = reads.status();
        sightings.saw(status.highest(), now);
        LateRows unpolled = unpolled(position == null ? TailPosition.after(null) : position, status, reads, settings);
        if (position == null) {
            RowCount nulls = settings.nullable() ? reads.count(Range.NULLS, null) : new RowCount(0, false);
            late = new LateRows(nulls.rows(), nulls.estimated(), null);
        } else {
            compare(position, reads, settings);
        }
        LateRows all = late.plus(unpolled);
        BigInteger next = unpolled.lowest();
        Instant since = Stream.of(
                        lateSince(late.rows(), now),
                        next == null ? null : sightings.firstSeen(next, now),
                        stampedAt(all.lowest(), settings, status.clock(), now),
                        now)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(now);
        return new Lag(all.rows(), all.estimated(), all.rows() == 0 ? null : since, print(status.highest()), now);
    }

    /** Forgets what was seen, for when the sync has caught up. */
    public void rest() {
        sightings.clear();
        late = LateRows.NONE;
        lateSince = null;
    }

    private static LateRows unpolled(TailPosition position, Status status, SqlReads reads, TailSettings settings) {
        Cursor cursor = position.cursor();
        Range above = Range.above(cursor == null ? position.offset() : null);
        if (!above.contains(status.highest())) {
            return LateRows.NONE;
        }
        RowCount count = reads.count(above, cursor);
        long deliveredAhead = position.deliveredAhead();
        if (deliveredAhead > 0 && !count.estimated() && cursor == null) {
            return LateRows.ahead(position, reads, settings);
        }
        return new LateRows(Math.max(0, count.rows() - deliveredAhead), count.estimated(), reads.lowest(above, cursor));
    }

    /** Comparing what is unsettled can take seconds, so its answer stands for a while. */
    private void compare(TailPosition position, SqlReads reads, TailSettings settings) {
        Instant began = Instant.now();
        if (comparisons.isDue(began) && LateRows.areWorthSeeking(position, settings, began)) {
            late = LateRows.behind(position, reads, settings);
            Instant ended = Instant.now();
            comparisons.worked(Duration.between(began, ended));
            comparisons.done(ended, false);
        } else if (late.rows() > 0 && !position.equals(compared)) {
            late = late.leftAt(position, reads, settings);
        }
        compared = position;
    }

    private @Nullable Instant lateSince(long rows, Instant now) {
        lateSince = rows == 0 ? null : Objects.requireNonNullElse(lateSince, now);
        return lateSince;
    }

    private static @Nullable Instant stampedAt(
            @Nullable BigInteger offset, TailSettings settings, SourceClock clock, Instant now) {
        LocalDateTime reading =
                offset != null && settings.scale() instanceof StampScale stamps ? stamps.reading(offset) : null;
        return reading == null ? null : now.minus(clock.age(reading));
    }

    public @Nullable String print(@Nullable BigInteger offset) {
        return offset == null || table.offset() == null
                ? null
                : TailSettings.of(sync, table).print(offset);
    }
}

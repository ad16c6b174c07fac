package dev.tidemark.core.replication.tail;

import dev.tidemark.core.replication.tail.TableReads.Status;
import java.math.BigInteger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the position that a tail begins at, in a table that is being written to. Good for one use. */
public final class TailStart {
    // These limits count in ranges.
    private static final int WATCHED_WITHOUT_CLOCK = 2;
    private static final int SEARCHED_WITHOUT_LOAD = 10;
    private static final int LEFT_TO_TAIL = 3;

    private static final int FEW_ROWS_PART = 100;

    /** A position travels to its reader in one message, which Flink bounds at ten megabytes. */
    private static final int MOST_HASHES = 500_000;

    private final TableReads reads;
    private final TailSettings settings;
    private final Status status;
    private final Instant now;
    private final @Nullable BigInteger top;

    /** The offsets that a statement may still write. */
    private final Range live;

    /** In rising order. */
    private final List<WatchedRange> newest = new ArrayList<>();

    public TailStart(TableReads reads, TailSettings settings, InstantSource time) {
        this.reads = reads;
        this.settings = settings;
        this.status = reads.status();
        this.top = settings.highestPresent(status, reads);
        this.now = time.instant();
        this.live = top == null ? Range.above(null) : liveOffsets(top);
    }

    /** Those that are read to find a position, and that may hold all rows of the table, as one large tie does. */
    public List<Range> unboundedRanges() {
        return Stream.of(Range.NULLS, live)
                .filter(range -> range.nulls() ? settings.nullable() : !settings.unique())
                .toList();
    }

    /**
     * Where a load ends. A {@link Survey} has yet to add the transactions that are open already.
     *
     * @param repeatsShow a load cannot tell the tail which images it has sent, so the newest rows, which may still change
     *     under it, are then left to the tail
     */
    public TailPosition beforeLoad(boolean repeatsShow) {
        watchNewest();
        // The tail would doubt a few rows and send them again, so it gets those in any case.
        boolean few = !settings.unique()
                && WatchedRange.rowsOf(newest) <= settings.limits().rangeRows() / FEW_ROWS_PART;
        int loaded = few ? 0 : repeatsShow ? rangesForLoad() : newest.size();
        BigInteger offset =
                loaded == newest.size() ? top : newest.get(loaded).range().low();
        return position(newest.subList(0, loaded), WatchedRange.empty(Range.above(offset), now, null));
    }

    /** A position from which only what is committed later is delivered. */
    public TailPosition leavingOutAll() {
        watchNewest();
        TailPosition start = position(newest, measured(Range.above(top), null));
        var survey = new Survey(reads, settings, start);
        for (int steps = start.ranges().size() + SEARCHED_WITHOUT_LOAD; steps > 0 && !survey.isDone(); steps--) {
            survey.step();
        }
        // Row hashes let a late row go out alone, without the left-out rows around it.
        return withHashes(survey.position(), reads, settings, PositionFormat.MOST_HASHES)
                .mapped(WatchedRange::asLeftOut);
    }

    public TailPosition leavingOutUpTo(BigInteger offset) {
        TailPosition start = position(List.of(), WatchedRange.empty(Range.above(offset), now, null));
        return withHashes(start, reads, settings, PositionFormat.MOST_HASHES)
                .mapped(watched -> watched.range().isAhead() ? watched : watched.asLeftOut());
    }

    /** For a target in which a repeat shows: a late row then goes out without the loaded rows around it. */
    public static TailPosition withHashes(TailPosition surveyed, TableReads reads, TailSettings settings) {
        return withHashes(surveyed, reads, settings, MOST_HASHES);
    }

    private static TailPosition withHashes(TailPosition position, TableReads reads, TailSettings settings, int most) {
        Set<WatchedRange> listed = WatchedRange.fitting(
                position.ranges(),
                watched -> !watched.hasHashes(),
                Math.min(most, settings.limits().hashes()));
        return position.mapped(watched -> listed.contains(watched)
                ? watched.with(RowHashes.listed(reads, watched.range(), settings.coverage()))
                : watched);
    }

    private Range liveOffsets(BigInteger highest) {
        BigInteger liveFrom = settings.liveFrom(highest, status.clock());
        if (liveFrom != null) {
            return Range.above(reads.below(liveFrom, 0));
        }
        BigInteger low = settings.unique() ? highest : reads.below(highest, 0);
        for (int ranges = 0; ranges < WATCHED_WITHOUT_CLOCK && low != null; ranges++) {
            low = settings.rangeBelow(low, reads);
        }
        return Range.above(low);
    }

    /** Walks down from the top through the live offsets. */
    private void watchNewest() {
        for (BigInteger high = top; high != null && live.contains(high); ) {
            boolean inUse = high.equals(top) && !settings.unique();
            BigInteger low = inUse ? reads.below(high, 0) : settings.rangeBelow(high, reads);
            low = live.contains(low) ? low : live.low();
            newest.add(0, measured(Range.between(low, high), inUse ? null : now));
            high = low;
        }
    }

    /** How many of the lowest ranges stay with the load, if the tail takes what it has room for. */
    private int rangesForLoad() {
        long room = (long) LEFT_TO_TAIL * settings.limits().rangeRows();
        int loaded = newest.size();
        for (int i = loaded - 1; i >= 0 && newest.get(i).rows() <= room; i--) {
            WatchedRange watched = newest.get(i);
            room -= watched.rows();
            loaded = settings.isFull(watched.range(), watched.rows()) ? loaded : i;
        }
        return loaded;
    }

    private WatchedRange measured(Range range, @Nullable Instant passedAt) {
        return WatchedRange.measured(range, now, passedAt, reads, settings);
    }

    private TailPosition position(List<WatchedRange> polled, WatchedRange ahead) {
        List<WatchedRange> ranges = new ArrayList<>(polled);
        ranges.add(ahead);
        if (settings.nullable()) {
            ranges.add(0, measured(Range.NULLS, null));
        }
        return new TailPosition(ranges, null, List.of(), settings.lowestLiveStamp(status.clock()), false);
    }
}

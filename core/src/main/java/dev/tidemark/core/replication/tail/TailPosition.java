package dev.tidemark.core.replication.tail;

import static java.util.stream.Collectors.groupingBy;

import dev.tidemark.core.model.batch.Key;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that the tail of one table remembers. Immutable, so that it can travel with the rows that it accounts for.
 *
 * @param ranges that of the NULL offsets if the column can hold them, the others in rising order, and last the one
 *     ahead of all that was polled
 * @param tieCursor the last key that was polled at the highest offset, if more rows may share that offset
 * @param lowestLiveStamp as of the last poll
 */
public record TailPosition(
        List<WatchedRange> ranges,
        @Nullable Key tieCursor,
        List<OpenRow> openRows,
        @Nullable BigInteger lowestLiveStamp,
        boolean regressed) {

    public TailPosition {
        ranges = List.copyOf(ranges);
        openRows = List.copyOf(openRows);
    }

    /** A position that watches nothing up to the offset. */
    public static TailPosition after(@Nullable BigInteger offset) {
        return new TailPosition(
                List.of(WatchedRange.empty(Range.above(offset), Instant.EPOCH, null)), null, List.of(), null, false);
    }

    /** The highest offset that was polled. */
    public @Nullable BigInteger offset() {
        return ahead().range().low();
    }

    /** No row up to this offset can still arrive. */
    public @Nullable BigInteger settledOffset() {
        return ranges.stream()
                .filter(watched -> !watched.range().nulls())
                .findFirst()
                .orElseThrow()
                .range()
                .low();
    }

    /** Where the next poll goes on, if that is inside a tie. */
    public @Nullable Cursor cursor() {
        return tieCursor == null ? null : new Cursor(offset(), tieCursor);
    }

    /** The rows above the offset that went out before the poll reached them, as those dated in the future do. */
    public long deliveredAhead() {
        return ahead().rows();
    }

    WatchedRange ahead() {
        return ranges.get(ranges.size() - 1);
    }

    /** Polls split the range ahead, so any range without an end stands for that one. */
    WatchedRange watched(Range range) {
        return range.isAhead() ? ahead() : ranges.get(indexOf(range.high()));
    }

    List<Range> current(List<Range> earlier) {
        return earlier.stream().map(range -> watched(range).range()).toList();
    }

    /** All but the range ahead. */
    List<WatchedRange> polled() {
        return ranges.subList(0, ranges.size() - 1);
    }

    /** The unsettled ranges that the poll is done with. */
    List<WatchedRange> polledUnsettled() {
        return polled().stream()
                .filter(watched -> tieCursor == null || !watched.range().contains(offset()))
                .toList();
    }

    /** Whether a poll has passed offsets since then. */
    boolean hadNewsSince(Instant since) {
        return ranges.stream().anyMatch(watched -> watched.lastNewsAt().isAfter(since));
    }

    long hashCount() {
        return ranges.stream().mapToLong(watched -> watched.delivered().size()).sum();
    }

    /** Whether the target is known to hold this very image. */
    boolean holds(Image image) {
        // A row that was sent ahead of the poll keeps its hash there until the poll comes to it, inside a tie too.
        if (tieCursor != null && ahead().delivered().holds(image)) {
            return true;
        }
        int index = indexOf(image.offset());
        return index >= 0 && ranges.get(index).delivered().holds(image);
    }

    boolean watchesRowByRow(@Nullable BigInteger offset) {
        int index = indexOf(offset);
        return index >= 0 && ranges.get(index).hasHashes();
    }

    /** After a poll's page: its offsets become ranges, and its images are recorded in them. */
    TailPosition afterPoll(RowPage page, boolean unique, Instant now) {
        List<Image> images = page.images();
        List<BigInteger> newOffsets = images.stream()
                .flatMap(image -> Optional.ofNullable(image.offset()).stream())
                .filter(ahead().range()::contains)
                .distinct()
                .toList();
        TailPosition next = this;
        // The highest value may stay in use for long, and must not hold back those below it.
        for (int i = Math.max(0, newOffsets.size() - (unique ? 1 : 2)); i < newOffsets.size(); i++) {
            next = next.passedOver(newOffsets.get(i), unique, now);
        }
        Cursor cursor = unique ? null : page.next();
        return new TailPosition(next.ranges, cursor == null ? null : cursor.key(), openRows, lowestLiveStamp, regressed)
                .recorded(images);
    }

    /** Splits the offsets up to a committed one off the range ahead, once a poll has read them. */
    TailPosition passedOver(@Nullable BigInteger reached, boolean unique, Instant now) {
        if (!ahead().range().contains(reached)) {
            return this;
        }
        List<WatchedRange> next = new ArrayList<>(polled());
        next.replaceAll(watched -> watched.passed(now));
        next.add(WatchedRange.empty(Range.between(offset(), reached), now, unique ? now : null));
        next.add(ahead().with(Range.above(reached)));
        return withRanges(next);
    }

    /** After these images went to the target, where they replace any others of their keys. */
    TailPosition recorded(List<Image> images) {
        List<WatchedRange> next = new ArrayList<>(forgetting(images).ranges);
        images.stream().collect(groupingBy(image -> indexOf(image.offset()))).forEach((index, own) -> {
            if (index >= 0) {
                next.set(index, next.get(index).with(next.get(index).delivered().plus(RowHashes.of(own))));
            }
        });
        return withRanges(next).withOpenRows(OpenRow.afterSending(images, openRows));
    }

    TailPosition changed(Range range, UnaryOperator<RowHashes> change) {
        return mapped(
                watched -> watched.range().equals(range) ? watched.with(change.apply(watched.delivered())) : watched);
    }

    TailPosition forgetting(List<Image> images) {
        RowHashes gone = RowHashes.of(images);
        return mapped(watched -> watched.with(watched.delivered().without(gone)));
    }

    /** Once that range has settled. */
    TailPosition without(Range range) {
        return withRanges(ranges.stream()
                .filter(watched -> !watched.range().equals(range))
                .toList());
    }

    /** For a table that has no row above {@code highest} any more, and may use those offsets again. */
    TailPosition rewoundTo(@Nullable BigInteger highest, Instant now) {
        List<WatchedRange> kept = new ArrayList<>();
        for (WatchedRange watched : polled()) {
            Range range = watched.range();
            if (range.nulls() || (highest != null && range.endsBelow(highest))) {
                kept.add(watched);
            } else if (range.contains(highest)) {
                kept.add(watched.with(Range.between(range.low(), highest)));
            }
        }
        kept.add(WatchedRange.empty(Range.above(highest), now, null));
        return new TailPosition(kept, null, openRows, lowestLiveStamp, false);
    }

    TailPosition mapped(UnaryOperator<WatchedRange> change) {
        return withRanges(ranges.stream().map(change).toList());
    }

    TailPosition withRanges(List<WatchedRange> others) {
        return new TailPosition(others, tieCursor, openRows, lowestLiveStamp, regressed);
    }

    TailPosition withOpenRows(List<OpenRow> others) {
        return new TailPosition(ranges, tieCursor, others, lowestLiveStamp, regressed);
    }

    TailPosition withLowestLiveStamp(@Nullable BigInteger stamp) {
        return new TailPosition(ranges, tieCursor, openRows, stamp, regressed);
    }

    TailPosition asRegressed(boolean startedOver) {
        return new TailPosition(ranges, tieCursor, openRows, lowestLiveStamp, startedOver);
    }

    /** Of the range that has this offset; negative if none has. */
    private int indexOf(@Nullable BigInteger offset) {
        int first = 0;
        for (int last = ranges.size() - 1; offset != null && first < last; ) {
            int middle = (first + last) >>> 1;
            if (ranges.get(middle).range().endsBelow(offset)) {
                first = middle + 1;
            } else {
                last = middle;
            }
        }
        return ranges.get(first).range().contains(offset) ? first : -1;
    }
}

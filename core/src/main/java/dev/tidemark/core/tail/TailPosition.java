package dev.tidemark.core.tail;

import static java.util.stream.Collectors.groupingBy;

import dev.tidemark.core.batch.Key;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that the tail of one table remembers. Immutable, so that it can travel with the rows that it accounts for. */
public final class TailPosition {
    private final List<Stretch> stretches;
    private final @Nullable Key tieCursor;
    private final List<OpenRow> openRows;
    private final @Nullable BigInteger lowestLiveStamp;
    private final boolean regressed;

    /**
     * @param stretches that of the NULL offsets if the column can hold them, the others in rising order, and last the
     *     one ahead of all that was polled
     * @param tieCursor the last key that was polled at the highest offset, if more rows may share that offset
     * @param lowestLiveStamp as of the last poll
     */
    TailPosition(
            List<Stretch> stretches,
            @Nullable Key tieCursor,
            List<OpenRow> openRows,
            @Nullable BigInteger lowestLiveStamp,
            boolean regressed) {
        this.stretches = List.copyOf(stretches);
        this.tieCursor = tieCursor;
        this.openRows = List.copyOf(openRows);
        this.lowestLiveStamp = lowestLiveStamp;
        this.regressed = regressed;
    }

    /** A position that watches nothing up to the offset. */
    public static TailPosition after(@Nullable BigInteger offset) {
        return new TailPosition(
                List.of(Stretch.empty(Range.above(offset), Instant.EPOCH, null)), null, List.of(), null, false);
    }

    /** The highest offset that was polled. */
    public @Nullable BigInteger offset() {
        return ahead().range().low();
    }

    /** No row up to this offset can still arrive. */
    public @Nullable BigInteger settledOffset() {
        return stretches.stream()
                .filter(stretch -> !stretch.range().nulls())
                .findFirst()
                .orElseThrow()
                .range()
                .low();
    }

    /** Where the next poll goes on, if that is inside a tie. */
    public @Nullable Cursor cursor() {
        return tieCursor == null ? null : new Cursor(offset(), tieCursor);
    }

    List<Stretch> stretches() {
        return stretches;
    }

    List<OpenRow> openRows() {
        return openRows;
    }

    @Nullable
    BigInteger lowestLiveStamp() {
        return lowestLiveStamp;
    }

    boolean regressed() {
        return regressed;
    }

    Stretch ahead() {
        return stretches.get(stretches.size() - 1);
    }

    /** Polls split the range ahead, and no other. */
    Range asItIsNow(Range range) {
        return range.isAhead() ? ahead().range() : range;
    }

    List<Range> asTheyAreNow(List<Range> ranges) {
        return ranges.stream().map(this::asItIsNow).toList();
    }

    Stretch stretch(Range range) {
        return stretches.stream()
                .filter(stretch -> stretch.range().equals(range))
                .findFirst()
                .orElseThrow();
    }

    /** The unsettled stretches that the poll is done with. */
    List<Stretch> polledUnsettled() {
        return stretches.stream()
                .filter(stretch -> !stretch.isAhead())
                .filter(stretch -> tieCursor == null || !stretch.range().contains(offset()))
                .toList();
    }

    long printCount() {
        return stretches.stream()
                .mapToLong(stretch -> stretch.delivered().printCount())
                .sum();
    }

    /** Whether the target is known to hold this very image. */
    boolean holds(Image image) {
        // A row that was sent ahead of the poll keeps its print there until the poll comes to it, inside a tie too.
        if (tieCursor != null && ahead().delivered().holds(image)) {
            return true;
        }
        int index = indexOf(image.offset());
        return index >= 0 && stretches.get(index).delivered().holds(image);
    }

    boolean hasPrintsFor(Image image) {
        int index = indexOf(image.offset());
        return index < 0 || stretches.get(index).delivered().prints() != null;
    }

    /** After a poll's page: its offsets become stretches, and its images are recorded in them. */
    TailPosition polled(Page page, boolean unique, Instant now) {
        List<Image> images = page.images();
        List<BigInteger> newOffsets = images.stream()
                .flatMap(image -> Optional.ofNullable(image.offset()).stream())
                .filter(ahead().range()::contains)
                .distinct()
                .toList();
        List<Stretch> next = new ArrayList<>(stretches);
        if (!newOffsets.isEmpty()) {
            next.remove(next.size() - 1);
            next.replaceAll(stretch -> stretch.passed(now));
            BigInteger low = offset();
            BigInteger top = newOffsets.get(newOffsets.size() - 1);
            if (!unique && newOffsets.size() > 1) {
                // The highest value may stay in use for long, and must not hold back those below it.
                BigInteger belowTop = newOffsets.get(newOffsets.size() - 2);
                next.add(Stretch.empty(Range.between(low, belowTop), now, now));
                low = belowTop;
            }
            next.add(Stretch.empty(Range.between(low, top), now, unique ? now : null));
            next.add(ahead().with(Range.above(top)));
        }
        Cursor cursor = unique ? null : page.next();
        return new TailPosition(next, cursor == null ? null : cursor.key(), openRows, lowestLiveStamp, regressed)
                .recorded(images);
    }

    /** After a poll that found no more rows to copy up to a committed offset. */
    TailPosition passedOver(@Nullable BigInteger reached, boolean unique, Instant now) {
        if (!ahead().range().contains(reached)) {
            return this;
        }
        List<Stretch> next = new ArrayList<>(stretches.subList(0, stretches.size() - 1));
        next.replaceAll(stretch -> stretch.passed(now));
        next.add(Stretch.empty(Range.between(offset(), reached), now, unique ? now : null));
        next.add(ahead().with(Range.above(reached)));
        return withStretches(next);
    }

    /** After these images went to the target, where they replace any others of their keys. */
    TailPosition recorded(List<Image> images) {
        if (images.isEmpty()) {
            return this;
        }
        Prints all = Prints.of(images);
        Map<Integer, List<Image>> byStretch = images.stream().collect(groupingBy(image -> indexOf(image.offset())));
        List<Stretch> next = new ArrayList<>();
        for (Stretch stretch : stretches) {
            List<Image> own = byStretch.get(next.size());
            Delivered rest = stretch.delivered().without(all);
            next.add(stretch.with(own == null ? rest : rest.plus(Delivered.of(Prints.of(own)))));
        }
        return withStretches(next);
    }

    TailPosition changed(Range range, UnaryOperator<Stretch> change) {
        return mapped(stretch -> stretch.range().equals(range) ? change.apply(stretch) : stretch);
    }

    /** Once that stretch has settled. */
    TailPosition without(Range range) {
        return withStretches(stretches.stream()
                .filter(stretch -> !stretch.range().equals(range))
                .toList());
    }

    /** For a table that has no row above {@code highest} any more, and may use those offsets again. */
    TailPosition rewoundTo(@Nullable BigInteger highest, Instant now) {
        List<Stretch> kept = new ArrayList<>();
        for (Stretch stretch : stretches.subList(0, stretches.size() - 1)) {
            Range range = stretch.range();
            if (range.nulls() || (highest != null && range.endsBelow(highest))) {
                kept.add(stretch);
            } else if (range.contains(highest)) {
                kept.add(stretch.with(Range.between(range.low(), highest)));
            }
        }
        kept.add(Stretch.empty(Range.above(highest), now, null));
        return new TailPosition(kept, null, openRows, lowestLiveStamp, false);
    }

    TailPosition mapped(UnaryOperator<Stretch> change) {
        return withStretches(stretches.stream().map(change).toList());
    }

    TailPosition withStretches(List<Stretch> others) {
        return new TailPosition(others, tieCursor, openRows, lowestLiveStamp, regressed);
    }

    TailPosition withOpenRows(List<OpenRow> others) {
        return new TailPosition(stretches, tieCursor, others, lowestLiveStamp, regressed);
    }

    TailPosition withLowestLiveStamp(@Nullable BigInteger stamp) {
        return new TailPosition(stretches, tieCursor, openRows, stamp, regressed);
    }

    TailPosition asRegressed(boolean startedOver) {
        return new TailPosition(stretches, tieCursor, openRows, lowestLiveStamp, startedOver);
    }

    /** Of the stretch that has this offset; negative if none has. */
    private int indexOf(@Nullable BigInteger offset) {
        int first = 0;
        for (int last = stretches.size() - 1; offset != null && first < last; ) {
            int middle = (first + last) >>> 1;
            if (stretches.get(middle).range().endsBelow(offset)) {
                first = middle + 1;
            } else {
                last = middle;
            }
        }
        return stretches.get(first).range().contains(offset) ? first : -1;
    }
}

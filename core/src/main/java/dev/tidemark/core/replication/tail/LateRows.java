package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.batch.Digest;
import dev.tidemark.core.replication.tail.TableReads.View;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The committed rows in a position's unsettled ranges that it has not delivered.
 *
 * @param lowest the lowest of their offsets, where that is known
 */
public record LateRows(
        long rows, boolean estimated, @Nullable BigInteger lowest) {
    public static final LateRows NONE = new LateRows(0, false, null);

    private static final int MOST_NAMED = 100;

    /** Below the position's offset, and with NULL offsets. */
    public static LateRows behind(TailPosition position, TableReads reads, TailSettings settings) {
        return NONE.leftAt(position, reads, settings);
    }

    /** False for a busy table whose polls go on: its tail finds late rows itself, and a search would hash each range twice. */
    public static boolean areWorthSeeking(TailPosition position, TailSettings settings, Instant now) {
        return WatchedRange.rowsOf(position.polled()) <= settings.recentRows()
                || !position.hadNewsSince(now.minus(Recheck.RECENT));
    }

    /** What a later position leaves of these. It spares the ranges below them, which are most of a busy table's. */
    public LateRows leftAt(TailPosition position, TableReads reads, TailSettings settings) {
        BigInteger from = estimated ? null : lowest;
        List<WatchedRange> ranges = position.polledUnsettled().stream()
                .filter(watched -> from == null
                        || watched.range().nulls()
                        || !watched.range().endsBelow(from))
                .toList();
        return in(ranges, reads, settings);
    }

    /** Above the position's offset. Worth its cost only if {@link TailPosition#deliveredAhead} is not 0. */
    public static LateRows ahead(TailPosition position, TableReads reads, TailSettings settings) {
        return in(List.of(position.ahead()), reads, settings);
    }

    /** Ranges that hold every late row below the position's offset, and few others where row hashes tell them apart. */
    public static List<Range> ranges(TailPosition position, TableReads reads, TailSettings settings) {
        return changed(position.polledUnsettled(), reads, settings)
                .filter(changed -> !changed.watched().range().nulls())
                .flatMap(changed -> changed.parts(reads, settings))
                .toList();
    }

    public LateRows plus(LateRows higher) {
        return new LateRows(rows + higher.rows, estimated || higher.estimated, lowest == null ? higher.lowest : lowest);
    }

    private static LateRows in(List<WatchedRange> ranges, TableReads reads, TailSettings settings) {
        return changed(ranges, reads, settings)
                .flatMap(changed -> changed.late(reads, settings))
                .reduce(NONE, LateRows::plus);
    }

    /** In statements of bounded size, since each holds a snapshot and a metadata lock while it runs. */
    private static Stream<Changed> changed(List<WatchedRange> ranges, TableReads reads, TailSettings settings) {
        List<Digest> digests = WatchedRange.slices(ranges, settings.limits().rangeRows()).stream()
                .flatMap(slice -> reads.digests(slice, settings.coverage(), View.COMMITTED).stream())
                .toList();
        return IntStream.range(0, ranges.size())
                .filter(i -> !digests.get(i).equals(ranges.get(i).delivered().digest()))
                .mapToObj(i -> new Changed(
                        ranges.get(i), digests.get(i).rows() - ranges.get(i).rows()));
    }

    /** A range whose committed rows are not those that went out. */
    private record Changed(WatchedRange watched, long surplus) {

        /** Row by row, if the range has row hashes. */
        Stream<LateRows> late(TableReads reads, TailSettings settings) {
            if (!watched.hasHashes()) {
                // Fewer rows than went out is what updates and deletes leave behind.
                return Stream.of(new LateRows(surplus < 0 ? 0 : Math.max(1, surplus), true, null));
            }
            return reads.allImages(watched.range(), settings.coverage(), View.COMMITTED)
                    .flatMap(page -> page.images().stream())
                    .filter(image -> !watched.delivered().holds(image))
                    .map(image -> new LateRows(1, false, image.offset()));
        }

        Stream<Range> parts(TableReads reads, TailSettings settings) {
            List<LateRows> late =
                    late(reads, settings).distinct().limit(MOST_NAMED + 1).toList();
            return late.size() > MOST_NAMED || late.stream().anyMatch(LateRows::estimated)
                    ? Stream.of(watched.range())
                    : late.stream()
                            .map(row -> Objects.requireNonNull(row.lowest()))
                            .map(offset -> Range.between(reads.below(offset, 0), offset));
        }
    }
}

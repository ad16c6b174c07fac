package dev.tidemark.core.tail;

import dev.tidemark.core.tail.TableReads.View;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The committed rows in a position's unsettled stretches that it has not delivered.
 *
 * @param lowest the lowest of their offsets, where that is known
 */
public record LateRows(
        long rows, boolean estimated, @Nullable BigInteger lowest) {
    public static final LateRows NONE = new LateRows(0, false, null);

    private static final int MOST_NAMED = 100;

    /** Below the position's offset, and with NULL offsets. */
    public static LateRows behind(TailPosition position, TableReads reads, TailSettings settings) {
        return in(position.polledUnsettled(), new Scans(reads, settings));
    }

    /** What a later position leaves of these. It spares the stretches below them, which are most of a busy table's. */
    public LateRows leftAt(TailPosition position, TableReads reads, TailSettings settings) {
        BigInteger from = estimated ? null : lowest;
        return in(
                position.polledUnsettled().stream()
                        .filter(stretch -> from == null
                                || stretch.range().nulls()
                                || !stretch.range().endsBelow(from))
                        .toList(),
                new Scans(reads, settings));
    }

    /** Above the position's offset. Worth its cost only if {@link #deliveredAhead} is not 0. */
    public static LateRows ahead(TailPosition position, TableReads reads, TailSettings settings) {
        return in(List.of(position.ahead()), new Scans(reads, settings));
    }

    /** The rows above the offset that went out before the poll reached them, as those dated in the future do. */
    public static long deliveredAhead(TailPosition position) {
        return position.ahead().rows();
    }

    /** Ranges that hold every late row below the position's offset, and few others where prints tell them apart. */
    public static List<Range> ranges(TailPosition position, TableReads reads, TailSettings settings) {
        Scans scans = new Scans(reads, settings);
        return changed(position.polledUnsettled(), scans).stream()
                .map(Changed::stretch)
                .filter(stretch -> !stretch.range().nulls())
                .flatMap(stretch -> rangesIn(stretch, scans, reads).stream())
                .toList();
    }

    public LateRows plus(LateRows higher) {
        return new LateRows(rows + higher.rows, estimated || higher.estimated, lowest == null ? higher.lowest : lowest);
    }

    private static LateRows in(List<Stretch> stretches, Scans scans) {
        return changed(stretches, scans).stream()
                .map(changed -> countedIn(changed.stretch(), changed.committed(), scans))
                .reduce(NONE, LateRows::plus);
    }

    private static LateRows countedIn(Stretch stretch, Digest committed, Scans scans) {
        if (stretch.delivered().prints() == null) {
            long surplus = committed.rows() - stretch.rows();
            // Fewer rows than went out is what updates and deletes leave behind.
            return new LateRows(surplus < 0 ? 0 : Math.max(1, surplus), true, null);
        }
        LateRows found = NONE;
        for (Page page : scans.images(stretch.range(), View.COMMITTED)) {
            List<Image> late = undelivered(page, stretch);
            found = found.plus(new LateRows(
                    late.size(), false, late.isEmpty() ? null : late.get(0).offset()));
        }
        return found;
    }

    private static List<Range> rangesIn(Stretch stretch, Scans scans, TableReads reads) {
        if (stretch.delivered().prints() == null) {
            return List.of(stretch.range());
        }
        Set<BigInteger> offsets = new HashSet<>();
        for (Page page : scans.images(stretch.range(), View.COMMITTED)) {
            undelivered(page, stretch).forEach(image -> offsets.add(Objects.requireNonNull(image.offset())));
        }
        return offsets.size() > MOST_NAMED
                ? List.of(stretch.range())
                : offsets.stream()
                        .map(offset -> Range.between(reads.below(offset, 0), offset))
                        .toList();
    }

    private static List<Image> undelivered(Page page, Stretch stretch) {
        return page.only(image -> !stretch.delivered().holds(image)).images();
    }

    /** The stretches whose committed rows are not those that went out. */
    private static List<Changed> changed(List<Stretch> stretches, Scans scans) {
        Map<Range, Digest> digests = scans.digests(stretches);
        return stretches.stream()
                .map(stretch -> new Changed(stretch, Objects.requireNonNull(digests.get(stretch.range()))))
                .filter(one -> !one.committed().equals(one.stretch().delivered().digest()))
                .toList();
    }

    private record Changed(Stretch stretch, Digest committed) {}
}

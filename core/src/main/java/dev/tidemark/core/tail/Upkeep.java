package dev.tidemark.core.tail;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Keeps a position small, and makes a restored one safe to go on from. */
final class Upkeep {
    // Neighbours join when together they span less than this part of their age, so their number grows with its log.
    private static final int PARTS_OF_AGE = 8;
    private static final int MOST_LARGE_STRETCHES = 100;

    private Upkeep() {}

    static TailPosition tidied(TailPosition position, TailSettings settings, Instant now) {
        // Stretches grow past their usual size rather than in number.
        long mostRows = Math.max(
                settings.sliceRows(),
                position.stretches().stream().mapToLong(Stretch::rows).sum() / MOST_LARGE_STRETCHES);
        List<Stretch> kept = new ArrayList<>();
        for (Stretch stretch : position.stretches()) {
            Stretch previous = kept.isEmpty() ? null : kept.get(kept.size() - 1);
            boolean aboveUnsettled = previous != null && previous.range().adjoins(stretch.range());

            // Without prints, a row that went out twice counts twice, and could stand in for one that is missing.
            boolean countIsExact = stretch.delivered().prints() != null;
            if (settings.fixed()
                    && !aboveUnsettled
                    && countIsExact
                    && stretch.range().isFilledBy(stretch.rows())
                    && !hasOpenRow(position, stretch)) {
                continue;
            }

            if (previous != null && previous.rows() + stretch.rows() <= mostRows && canJoin(previous, stretch, now)) {
                kept.set(kept.size() - 1, previous.joined(stretch));
            } else {
                kept.add(stretch);
            }
        }
        return withPrintsUpTo(position.withStretches(kept), settings.limits().prints());
    }

    /** The newest stretches keep their prints first. */
    static TailPosition withPrintsUpTo(TailPosition position, int mostPrints) {
        List<Stretch> stretches = new ArrayList<>(position.stretches());
        long room = mostPrints;
        for (int i = stretches.size() - 1; i >= 0; i--) {
            Delivered delivered = stretches.get(i).delivered();
            if (delivered.printCount() > room) {
                stretches.set(i, stretches.get(i).with(delivered.digestOnly()));
            } else {
                room -= delivered.printCount();
            }
        }
        return position.withStretches(stretches);
    }

    /**
     * A load, or the run that a crash cut short, may have delivered an image that the position does not know, and the
     * row may have changed back since. No digest would show that, so rows that could still be written go out again.
     */
    static TailPosition doubted(TailPosition position, TailSettings settings) {
        List<Stretch> stretches = new ArrayList<>(trusted(position, settings).stretches());
        if (settings.unique()) {
            return position.withStretches(stretches);
        }
        BigInteger live = position.lowestLiveStamp();
        long room = settings.limits().stretchRows();
        for (int i = stretches.size() - 1; i >= 0; i--) {
            Stretch stretch = stretches.get(i);
            BigInteger high = stretch.range().high();
            boolean writable =
                    high == null || live == null || high.compareTo(live) >= 0 || hasOpenRow(position, stretch);
            if (writable && !stretch.leftOut() && stretch.rows() <= room) {
                room -= stretch.rows();
                stretches.set(i, stretch.with(Delivered.NOTHING));
            }
        }
        return position.withStretches(stretches);
    }

    static TailPosition trusted(TailPosition position, TailSettings settings) {
        List<Stretch> stretches = new ArrayList<>(position.stretches());
        // The position was set by hand, or the column has come to allow NULL.
        if (settings.nullable() && !stretches.get(0).range().nulls()) {
            stretches.add(0, Stretch.empty(Range.NULLS, Instant.EPOCH, null));
        }
        return position.withStretches(stretches);
    }

    /** Such a row is asked for by its key once more, and only its stretch knows whether it has gone out meanwhile. */
    private static boolean hasOpenRow(TailPosition position, Stretch stretch) {
        return position.openRows().stream().anyMatch(row -> stretch.range().contains(row.offset()));
    }

    private static boolean canJoin(Stretch lower, Stretch upper, Instant now) {
        Instant passedAt = upper.passedAt();
        return passedAt != null
                && lower.range().adjoins(upper.range())
                && lower.leftOut() == upper.leftOut()
                && (lower.delivered().prints() == null) == (upper.delivered().prints() == null)
                && Duration.between(lower.seenAt(), passedAt)
                                .multipliedBy(PARTS_OF_AGE)
                                .compareTo(Duration.between(passedAt, now))
                        < 0;
    }
}

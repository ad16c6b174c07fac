package dev.tidemark.core.tail;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A range of offsets that has not settled, and is still watched.
 *
 * @param seenAt when its first offset was seen
 * @param passedAt since when no statement can take one of its offsets; null while one can
 * @param leftOut whether {@code delivered} counts rows that the user chose not to copy
 */
record Stretch(
        Range range,
        Delivered delivered,
        Instant seenAt,
        @Nullable Instant passedAt,
        boolean leftOut) {
    static Stretch empty(Range range, Instant seenAt, @Nullable Instant passedAt) {
        return new Stretch(range, Delivered.NOTHING, seenAt, passedAt, false);
    }

    boolean isAhead() {
        return range.isAhead();
    }

    long rows() {
        return delivered.digest().rows();
    }

    Instant lastNewsAt() {
        return passedAt == null ? seenAt : passedAt;
    }

    Stretch with(Range other) {
        return new Stretch(other, delivered, seenAt, passedAt, leftOut);
    }

    Stretch with(Delivered other) {
        return new Stretch(range, other, seenAt, passedAt, leftOut);
    }

    Stretch passed(Instant now) {
        return passedAt != null || range.high() == null ? this : new Stretch(range, delivered, seenAt, now, leftOut);
    }

    Stretch asLeftOut() {
        return new Stretch(range, delivered, seenAt, passedAt, true);
    }

    Stretch joined(Stretch next) {
        return new Stretch(
                Range.between(range.low(), next.range.high()),
                delivered.plus(next.delivered),
                seenAt,
                next.passedAt,
                leftOut);
    }
}

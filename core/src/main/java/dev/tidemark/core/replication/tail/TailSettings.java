package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.offset.OffsetScale;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.model.offset.StampScale;
import dev.tidemark.core.model.plan.OffsetColumn;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the tail knows of a table.
 *
 * @param unique whether no two rows share an offset
 * @param fixed whether a row keeps its offset for good
 */
public record TailSettings(
        OffsetScale scale,
        boolean unique,
        boolean fixed,
        boolean nullable,
        boolean indexed,
        Duration settleTime,
        Duration pollInterval,
        Limits limits) {
    /**
     * Bounds on what the tail remembers.
     *
     * @param hashes the most rows that are remembered one by one, at 16 bytes each
     * @param openRows the most keys of uncommitted rows that are remembered
     * @param rangeRows the rows beyond which ranges are kept apart
     */
    public record Limits(int hashes, int openRows, int rangeRows) {
        public static final Limits DEFAULT = new Limits(1_200_000, 1000, 100_000);

        /** A hundred megabytes. */
        private static final int HASHES_OF_ALL_TABLES = 6_000_000;

        static Limits sharedBy(int tables) {
            return new Limits(
                    Math.min(DEFAULT.hashes, HASHES_OF_ALL_TABLES / Math.max(1, tables)),
                    DEFAULT.openRows,
                    DEFAULT.rangeRows);
        }
    }

    public static TailSettings of(SyncPlan sync, TablePlan table) {
        OffsetColumn offset = Objects.requireNonNull(table.offset(), "the table has no offset column");
        Column column = table.column(offset.name());
        boolean unique = offset.kind() == OffsetColumn.Kind.UNIQUE_INTEGER;
        return new TailSettings(
                OffsetScale.of(offset, column),
                unique,
                unique && (column.autoIncrement() || table.key().equals(List.of(column.name()))),
                column.nullable(),
                offset.indexed(),
                sync.timing(table).settleTime(),
                sync.timing(table).pollInterval(),
                Limits.sharedBy(sync.tables().size()));
    }

    /** Where offsets are shared, a row can change and keep both its key and its offset. */
    public Coverage coverage() {
        return unique ? Coverage.PAIR : Coverage.ROW;
    }

    /**
     * The rows of an unsettled range, and of a statement while rows flow. So few are summed in about a twentieth of a
     * second, in which few of them change and no poll waits long. Without an index, each statement reads the table.
     */
    int sliceRows() {
        return indexed ? limits.rangeRows() / 10 : limits.rangeRows();
    }

    /** The last rows of a poll, among which late ones are first looked for. */
    int edgeRows() {
        return sliceRows() / 10;
    }

    /** The most rows that a recheck of recent ranges covers. */
    int recentRows() {
        return limits.rangeRows() / 2;
    }

    /** Whether it is a stamp with a fraction of a second, which rows may share. */
    boolean isFineStamp(BigInteger offset) {
        LocalDateTime reading = !unique && scale instanceof StampScale stamps ? stamps.reading(offset) : null;
        return reading != null && reading.get(ChronoField.NANO_OF_SECOND) != 0;
    }

    /** The highest offset that is not in the future; null if offsets are not stamps. */
    public @Nullable BigInteger present(SourceClock clock) {
        return scale instanceof StampScale stamps ? stamps.at(clock.highestPast()) : null;
    }

    /** The table's highest committed offset that is not in the future. */
    @Nullable
    BigInteger highestPresent(TableReads.Status status, TableReads reads) {
        BigInteger present = present(status.clock());
        return present != null && Range.above(present).contains(status.highest())
                ? reads.below(present, 0)
                : status.highest();
    }

    /** The lowest stamp that a statement within the promise can still write; null if offsets are not stamps. */
    @Nullable
    BigInteger lowestLiveStamp(SourceClock clock) {
        return scale instanceof StampScale stamps ? stamps.at(clock.lowestWithin(settleTime)) : null;
    }

    /** The lowest stamp that is not old by both the clock and the highest stamp; null if offsets are not stamps. */
    @Nullable
    BigInteger liveFrom(BigInteger highest, SourceClock clock) {
        return scale instanceof StampScale stamps
                ? stamps.at(clock.lowestWithin(settleTime))
                        .min(Objects.requireNonNullElse(stamps.minus(highest, settleTime), highest))
                : null;
    }

    /** The low end of a range of the usual size. Without an index each would read the whole table, so there is one. */
    @Nullable
    BigInteger rangeBelow(BigInteger high, TableReads reads) {
        return indexed ? reads.below(high, limits.rangeRows()) : null;
    }

    /** Whether so many rows leave no room for another to come into the range. */
    boolean isFull(Range range, long rows) {
        return fixed
                && range.low() != null
                && range.low().add(BigInteger.valueOf(rows)).equals(range.high());
    }

    public @Nullable String print(@Nullable BigInteger offset) {
        return offset == null ? null : scale.print(offset);
    }
}

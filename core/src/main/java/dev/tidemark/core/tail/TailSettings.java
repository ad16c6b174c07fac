package dev.tidemark.core.tail;

import dev.tidemark.core.offset.OffsetScale;
import dev.tidemark.core.offset.SourceClock;
import dev.tidemark.core.offset.StampScale;
import dev.tidemark.core.plan.OffsetColumn;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.tail.TableReads.Coverage;
import java.math.BigInteger;
import java.time.Duration;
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
     * @param prints the most rows that are remembered one by one, at 16 bytes each
     * @param openRows the most keys of uncommitted rows that are remembered
     * @param stretchRows the rows beyond which stretches are kept apart
     */
    public record Limits(int prints, int openRows, int stretchRows) {
        public static final Limits DEFAULT = new Limits(1_200_000, 1000, 100_000);

        /** A hundred megabytes. */
        private static final int PRINTS_OF_ALL_TABLES = 6_000_000;

        static Limits sharedBy(int tables) {
            return new Limits(
                    Math.min(DEFAULT.prints, PRINTS_OF_ALL_TABLES / Math.max(1, tables)),
                    DEFAULT.openRows,
                    DEFAULT.stretchRows);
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
     * The rows of an unsettled stretch, and of a statement while rows flow. So few are summed in about a twentieth of a
     * second, in which few of them change and no poll waits long. Without an index, each statement reads the table.
     */
    int sliceRows() {
        return indexed ? limits.stretchRows() / 10 : limits.stretchRows();
    }

    /** The last rows of a poll, among which late ones are first looked for. */
    int edgeRows() {
        return sliceRows() / 10;
    }

    /** The most rows that are read again with no poll in between. */
    int unbrokenRows() {
        return limits.stretchRows() / 2;
    }

    /** The highest offset that is not in the future; null if offsets are not stamps. */
    public @Nullable BigInteger present(SourceClock clock) {
        return scale instanceof StampScale stamps ? stamps.at(clock.highestPast()) : null;
    }

    /** The lowest stamp that a statement within the promise can still write; null if offsets are not stamps. */
    @Nullable
    BigInteger lowestLiveStamp(SourceClock clock) {
        return scale instanceof StampScale stamps ? stamps.at(clock.lowestWithin(settleTime)) : null;
    }

    public @Nullable String print(@Nullable BigInteger offset) {
        return offset == null ? null : scale.print(offset);
    }
}

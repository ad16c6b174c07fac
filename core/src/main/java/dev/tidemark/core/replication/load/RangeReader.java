package dev.tidemark.core.replication.load;

import static java.util.Objects.requireNonNull;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.ReaderReport;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.replication.tail.Range;
import dev.tidemark.core.source.KeySql;
import dev.tidemark.core.source.OffsetSql;
import dev.tidemark.core.source.RowQuery;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.Sql;
import dev.tidemark.core.source.Syntax;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads key ranges page by page. */
public final class RangeReader {
    /**
     * One page.
     *
     * @param rest what is left of the range; null if nothing is
     */
    public record Step(RowBatch rows, @Nullable KeyRange rest) {}

    private final KeySql key;
    private final RowQuery query;
    private final @Nullable OffsetSql offset;
    /** Where the key stands among the copied values. Empty if it must be selected apart. */
    private final List<Integer> keyPlaces;

    /** For one thread. */
    public RangeReader(SourceLink link, SyncPlan sync, TablePlan table, Consumer<ReaderReport.Query> observer) {
        this.key = new KeySql(table);
        this.query = new RowQuery(link, sync, table, sync.parallelism(), observer);
        List<String> values =
                table.columns().stream().map(Syntax.of(table)::value).toList();
        List<Integer> places = key.selects().stream().map(values::indexOf).toList();
        this.keyPlaces =
                places.contains(-1) || table.keyColumns().stream().anyMatch(Column::nullable) ? List.of() : places;
        this.offset = table.offset() == null ? null : new OffsetSql(table);
    }

    /** Leaves the rows above {@code tailOffset} to the tail, if the table has one. */
    public Step read(KeyRange range, @Nullable BigInteger tailOffset) {
        // Rows with a NULL offset are loaded too.
        Sql where = offset == null ? Sql.TRUE : Sql.of(Syntax.flag(offset.in(Range.above(tailOffset))) + " = 0");
        if (range.after() != null) {
            where = where.and(key.after(range.after()));
        }
        if (range.upTo() != null) {
            where = where.and(key.upTo(range.upTo()));
        }
        RowQuery.Result<Key> page = keyPlaces.isEmpty()
                ? query.read(where, key.order(), RowBatch.Kind.LOAD, key.selects(), key::read)
                : query.read(where, key.order(), RowBatch.Kind.LOAD);
        if (page.last()) {
            return new Step(page.rows(), null);
        }
        int rows = page.rows().rows();
        Key last = keyPlaces.isEmpty() ? page.extras().get(rows - 1) : lastKey(page);
        return new Step(page.rows(), new KeyRange(last, range.upTo(), Math.max(1, range.rows() - rows)));
    }

    private Key lastKey(RowQuery.Result<Key> page) {
        return new Key(keyPlaces.stream().map(place -> lastCell(page, place)).toArray(byte[][]::new));
    }

    private static byte[] lastCell(RowQuery.Result<Key> page, int place) {
        RowBatch.Cells cells = page.rows().cellsFrom(page.lastRowStart());
        for (int column = 0; column <= place; column++) {
            cells.next();
        }
        return requireNonNull(cells.copy());
    }
}

package dev.tidemark.core.source;

import dev.tidemark.core.model.batch.Digest;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.ReaderReport;
import dev.tidemark.core.replication.tail.Cursor;
import dev.tidemark.core.replication.tail.Image;
import dev.tidemark.core.replication.tail.Range;
import dev.tidemark.core.replication.tail.RowPage;
import dev.tidemark.core.replication.tail.Scope;
import dev.tidemark.core.replication.tail.TableReads;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import dev.tidemark.core.replication.tail.TableReads.View;
import dev.tidemark.core.replication.tail.TailSettings;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tail's reads, as statements. Each engine adds its own way to ask for the status, and may add shortcuts. */
public abstract class SqlReads implements TableReads {

    protected final SourceLink link;
    protected final TablePlan table;
    protected final SourceSql source;
    protected final OffsetSql offset;
    private final boolean unique;
    private final int batchRows;
    private final KeySql key;
    private final RowQuery rowQuery;
    private final RowHashing hashes;

    protected SqlReads(
            SourceLink link, SyncPlan sync, TablePlan table, Consumer<ReaderReport.Query> observer, RowHashing hashes) {
        this.link = link;
        this.table = table;
        this.source = new SourceSql(table);
        this.unique = TailSettings.of(sync, table).unique();
        this.batchRows = sync.batchRows();
        this.offset = new OffsetSql(table);
        this.key = new KeySql(table);

        this.rowQuery = new RowQuery(link, sync, table, 1, observer);
        this.hashes = hashes;
    }

    public static SqlReads of(SourceLink link, SyncPlan sync, TablePlan table, Consumer<ReaderReport.Query> observer) {
        return SourceEngines.of(table).reads(link, sync, table, observer);
    }

    @Override
    public boolean hasFilter() {
        return table.selection().where() != null;
    }

    @Override
    public RowPage rows(Scope scope, @Nullable Cursor after, Coverage coverage) {
        RowQuery.Result<Image> result = rowQuery.read(
                where(scope, after),
                order(scope),
                RowBatch.Kind.UPSERT,
                imageSelects(coverage),
                (row, first) -> image(row, first, coverage));
        return new RowPage(result.extras(), result.rows(), result.last());
    }

    @Override
    public RowPage images(Scope scope, @Nullable Cursor after, Coverage wanted, View view) {
        Coverage coverage = allowed(wanted, view);
        Sql sql = Sql.of("SELECT " + String.join(", ", imageSelects(coverage)))
                .then(from(view, where(scope, after)))
                .then(" ORDER BY " + order(scope) + source.syntax().limit(batchRows));
        return link.query(view, sql, rows -> {
            List<Image> images = new ArrayList<>();
            while (rows.next()) {
                images.add(image(rows, 1, coverage));
            }
            return new RowPage(images, null, images.size() < batchRows);
        });
    }

    @Override
    public List<Digest> digests(List<Range> ranges, Coverage coverage, View view) {
        return hashes.digests(
                ranges, from(view, Sql.of("(" + offset.inAny(ranges) + ")")), allowed(coverage, view), view);
    }

    @Override
    public @Nullable BigInteger below(BigInteger value, int skippedRows) {
        return firstOffset(
                source.fromAll(Sql.of(offset.compared("<", value))),
                " DESC" + source.syntax().page(skippedRows, 1));
    }

    public RowCount count(Range range, @Nullable Cursor after) {
        return RowCount.of(link, table, where(range, after));
    }

    public @Nullable BigInteger lowest(Range range, @Nullable Cursor after) {
        return firstOffset(
                source.fromMatching(where(range, after)), source.syntax().limit(1));
    }

    /** All that follows the selected values in a query for the row with the highest offset. */
    protected final String ofHighest() {
        return source.fromAll(Sql.of(offset.in(Range.above(null)))).text() + " ORDER BY " + offset.name() + " DESC"
                + source.syntax().limit(1);
    }

    protected final Sql from(View view, Sql condition) {
        return view == View.COMMITTED ? source.fromMatching(condition) : source.fromAll(condition);
    }

    private @Nullable BigInteger firstOffset(Sql from, String directionAndLimit) {
        Sql sql = Sql.of("SELECT " + offset.select()).then(from).then(" ORDER BY " + offset.name() + directionAndLimit);
        return link.query(sql, row -> Optional.ofNullable(row.next() ? offset.read(row, 1) : null))
                .orElse(null);
    }

    private Sql where(Scope scope, @Nullable Cursor after) {
        Sql inScope = scope instanceof Range range
                ? Sql.of(offset.in(range))
                : scope instanceof Scope.UpTo first ? key.upTo(first.key()) : key.in(((Scope.Keys) scope).keys());
        if (after == null) {
            return inScope;
        }
        BigInteger reached = after.offset();
        if (reached == null || !isByOffset(scope)) {
            return inScope.and(key.after(after.key()));
        }
        Sql higher = Sql.of(offset.compared(">", reached));
        Sql bounded = source.syntax().findsRangeInOrs() ? inScope : inScope.and(Sql.of(offset.compared(">=", reached)));
        return bounded.and(
                unique
                        ? higher
                        : higher.or(Sql.of(offset.compared("=", reached)).and(key.after(after.key()))));
    }

    private String order(Scope scope) {
        if (!isByOffset(scope)) {
            return key.order();
        }
        return unique ? offset.name() : offset.name() + ", " + key.order();
    }

    private static boolean isByOffset(Scope scope) {
        return scope instanceof Range range && !range.nulls();
    }

    private List<String> imageSelects(Coverage coverage) {
        List<String> selects = new ArrayList<>(List.of(offset.select()));
        selects.addAll(key.selects());
        selects.addAll(hashes.selects(coverage));
        return selects;
    }

    private Image image(ResultSet row, int first, Coverage coverage) throws SQLException {
        BigInteger value = offset.read(row, first);
        return new Image(
                key.read(row, first + 1),
                value,
                hashes.read(row, first + 1 + table.key().size(), coverage));
    }

    /** The values of rows that the filter keeps out must not leave the source, not even to be hashed. */
    private Coverage allowed(Coverage wanted, View view) {
        return !hashes.isOnServer() && hasFilter() && view != View.COMMITTED ? Coverage.PAIR : wanted;
    }
}

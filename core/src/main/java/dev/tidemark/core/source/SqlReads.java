package dev.tidemark.core.source;

import dev.tidemark.core.batch.RowBatch;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.report.ReaderReport;
import dev.tidemark.core.tail.Cursor;
import dev.tidemark.core.tail.Digest;
import dev.tidemark.core.tail.Image;
import dev.tidemark.core.tail.Page;
import dev.tidemark.core.tail.Range;
import dev.tidemark.core.tail.Scope;
import dev.tidemark.core.tail.TableReads;
import dev.tidemark.core.tail.TableReads.Coverage;
import dev.tidemark.core.tail.TableReads.Status;
import dev.tidemark.core.tail.TableReads.View;
import dev.tidemark.core.tail.TailSettings;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tail's reads, as statements. Only MySQL and MariaDB show what open transactions have written. */
public final class SqlReads implements TableReads {
    private final SourceLink link;
    private final TablePlan table;
    private final SourceSql source;
    private final boolean unique;
    private final int batchRows;
    private final OffsetSql offset;
    private final KeySql key;
    private final ClockSql clock;
    private final RowQuery rowQuery;
    private final boolean mysql;
    private final RowHashes hashes;

    public SqlReads(SourceLink link, SyncPlan sync, TablePlan table, Consumer<ReaderReport.Query> observer) {
        this.link = link;
        this.table = table;
        this.source = new SourceSql(table);
        this.unique = TailSettings.of(sync, table).unique();
        this.batchRows = sync.batchRows();
        this.offset = new OffsetSql(table);
        this.key = new KeySql(table);
        this.clock = new ClockSql(table, sync.timing(table).settleTime());
        this.rowQuery = new RowQuery(link, sync, table, 1, observer);
        this.mysql = table.selection().dialect() == null;
        this.hashes = mysql ? new ServerHashes(link, table, offset) : new LocalHashes(link, table, offset);
    }

    @Override
    public boolean hasFilter() {
        return table.selection().where() != null;
    }

    @Override
    public Status status() {
        // Unlike MAX, this order can use an index through a join.
        Sql present = source.fromAll(Sql.of(offset.in(Range.above(null))));
        String last = " DESC" + source.syntax().limit(1);
        if (!mysql) {
            return new Status(firstOffset(present, last), clock.at(Instant.now()));
        }
        // MAX goes by local time.
        String highest = table.selection().query() == null && table.selection().zone() == null
                ? "(SELECT CAST(MAX(" + offset.name() + ") AS CHAR) FROM " + source.relation() + ")"
                : "(SELECT CAST(" + offset.select() + " AS CHAR)" + present.text() + " ORDER BY " + offset.name() + last
                        + ")";
        return link.query(Sql.of("SELECT " + highest + ", " + clock.selects()), row -> {
            row.next();
            return new Status(offset.read(row, 1), clock.read(row, 2));
        });
    }

    @Override
    public Page rows(Scope scope, @Nullable Cursor after, Coverage coverage) {
        RowQuery.Result<Image> result = rowQuery.read(
                where(scope, after),
                order(scope),
                RowBatch.Kind.UPSERT,
                imageSelects(coverage),
                (row, first) -> image(row, first, coverage));
        return new Page(result.extras(), result.rows(), result.last());
    }

    @Override
    public Page images(Scope scope, @Nullable Cursor after, Coverage wanted, View view) {
        Coverage coverage = allowed(wanted, view);
        Sql sql = Sql.of("SELECT " + String.join(", ", imageSelects(coverage)))
                .then(from(view, where(scope, after)))
                .then(" ORDER BY " + order(scope) + source.syntax().limit(batchRows));
        return link.query(view, sql, rows -> {
            List<Image> images = new ArrayList<>();
            while (rows.next()) {
                images.add(image(rows, 1, coverage));
            }
            return new Page(images, null, images.size() < batchRows);
        });
    }

    @Override
    public List<Digest> digests(List<Range> ranges, Coverage coverage, View view) {
        return hashes.digests(
                ranges, from(view, Sql.of("(" + offset.inAny(ranges) + ")")), allowed(coverage, view), view);
    }

    @Override
    public Digest sketch(Range range, View view) {
        if (!mysql || table.key().size() > 1) {
            return TableReads.super.sketch(range, view);
        }
        Sql sql = Sql.of("SELECT COUNT(*), " + SketchSql.of(table.keyColumns().get(0), offset.column()))
                .then(from(view, Sql.of(offset.in(range))));
        return link.query(view, sql, row -> {
            row.next();
            return new Digest(row.getLong(1), new BigInteger(row.getString(2)).longValue());
        });
    }

    @Override
    public boolean seemsWithin(Range range, long rows) {
        if (!source.isInMySqlCatalogue()) {
            return false;
        }
        long estimate = RowCount.estimate(link, table, source.fromAll(Sql.of(offset.in(range))), false);
        return estimate > 0 && estimate <= rows;
    }

    @Override
    public @Nullable BigInteger below(BigInteger value, int skippedRows) {
        return firstOffset(
                source.fromAll(Sql.of(offset.compared("<", value))),
                " DESC" + source.syntax().page(skippedRows, 1));
    }

    @Override
    public @Nullable BigInteger nextId() {
        if (!offset.column().autoIncrement() || !source.isInMySqlCatalogue()) {
            return null;
        }
        return link.query(
                        TableFacts.select("AUTO_INCREMENT", table.source()),
                        row -> Optional.ofNullable(row.next() ? row.getString(1) : null))
                .map(BigInteger::new)
                .orElse(null);
    }

    public RowCount count(Range range, @Nullable Cursor after) {
        return RowCount.of(link, table, where(range, after));
    }

    public @Nullable BigInteger lowest(Range range, @Nullable Cursor after) {
        return firstOffset(
                source.fromMatching(where(range, after)), source.syntax().limit(1));
    }

    private Sql from(View view, Sql condition) {
        return view == View.COMMITTED ? source.fromMatching(condition) : source.fromAll(condition);
    }

    private @Nullable BigInteger firstOffset(Sql from, String directionAndLimit) {
        Sql sql = Sql.of("SELECT " + offset.select()).then(from).then(" ORDER BY " + offset.name() + directionAndLimit);
        return link.query(sql, row -> Optional.ofNullable(row.next() ? offset.read(row, 1) : null))
                .orElse(null);
    }

    private Sql where(Scope scope, @Nullable Cursor after) {
        Sql inScope = scope instanceof Range range ? Sql.of(offset.in(range)) : key.in(((Scope.Keys) scope).keys());
        if (after == null) {
            return inScope;
        }
        BigInteger reached = after.offset();
        if (reached == null || !isByOffset(scope)) {
            return inScope.and(key.after(after.key()));
        }
        Sql higher = Sql.of(offset.compared(">", reached));
        // Other optimizers find no range of an index in a chain of ORs.
        Sql bounded = mysql ? inScope : inScope.and(Sql.of(offset.compared(">=", reached)));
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
        return !mysql && hasFilter() && view != View.COMMITTED ? Coverage.PAIR : wanted;
    }
}

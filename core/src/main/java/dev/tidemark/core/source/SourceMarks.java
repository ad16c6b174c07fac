package dev.tidemark.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tidemark.core.dialect.JdbcType;
import dev.tidemark.core.dialect.PostgresSourceDialect;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.fault.SqlFaults;
import dev.tidemark.core.plan.Selection;
import dev.tidemark.core.plan.SourceMark;
import dev.tidemark.core.plan.SourceMark.Details;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.MySqlNames;
import dev.tidemark.core.schema.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Reads a table's {@link SourceMark}, from MySQL's catalogue or else from the columns of an empty result. */
public final class SourceMarks {
    /** The job ends on this fault, and the control plane plans the sync again. */
    public static final String CHANGED = "SOURCE_CHANGED";

    // MariaDB has no server_uuid, and skips comments that are meant for MySQL 5.7.
    private static final String SERVER = "CONCAT(/*!50700 @@server_uuid, */ ' ', @@server_id)";

    /** A table's rows add up to its mark. */
    private static final String CATALOGUE = """
            SELECT CAST(TABLE_NAME AS BINARY), %1$s,
                SUM(CRC32(CONCAT_WS(',', HEX(COLUMN_NAME), HEX(COLUMN_TYPE), HEX(COLLATION_NAME), HEX(IS_NULLABLE),
                    HEX(COLUMN_KEY), HEX(EXTRA)))),
                SUM(IF(LENGTH(GENERATION_EXPRESSION) > 0, CRC32(CONCAT(HEX(COLUMN_NAME), HEX(GENERATION_EXPRESSION))), 0)),
                SUM(CRC32(HEX(COLUMN_NAME)) * ORDINAL_POSITION), 0
            FROM information_schema.COLUMNS WHERE %2$s GROUP BY 1
            UNION ALL SELECT CAST(TABLE_NAME AS BINARY), %1$s, 0, 0, 0, UNIX_TIMESTAMP(CREATE_TIME)
            FROM information_schema.TABLES WHERE %2$s
            UNION ALL SELECT CAST(TABLE_NAME AS BINARY), %1$s, 0, CRC32(VIEW_DEFINITION), 0, 0
            FROM information_schema.VIEWS WHERE %2$s""";

    /** A table that is rewritten gets another file. */
    private static final String POSTGRES_DETAILS = """
            SELECT hashtext(concat(pg_get_viewdef(c.oid),
                    (SELECT string_agg(pg_get_expr(adbin, adrelid), ',' ORDER BY adnum) FROM pg_attrdef
                     JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum WHERE adrelid = c.oid AND attgenerated <> ''))),
                c.oid::bigint + c.relfilenode::bigint
            FROM pg_class c WHERE c.oid = to_regclass(?)""";

    /** Runs a query, on a link or on a connection. */
    private interface Asker<E extends Exception> {
        <T> T ask(Sql sql, SourceLink.Reading<T> reading) throws E;
    }

    private SourceMarks() {}

    /** Those of all tables in a database that the account can see, by their names. */
    public static Map<String, SourceMark> readAll(Connection connection, String database) throws SQLException {
        return asker(connection)
                .ask(catalogue("TABLE_SCHEMA = ?", List.of(database)), rows -> marks(rows, UnaryOperator.identity()));
    }

    /** For planning a table or a query in any source. Empty if the account sees no such table. */
    public static Optional<SourceMark> read(Connection connection, TableName table, Selection selection)
            throws SQLException {
        SourceMark mark = read(asker(connection), table, selection).orElse(null);
        if (mark == null || !new SourceSql(table, selection).isInMySqlCatalogue()) {
            return Optional.ofNullable(mark);
        }
        return Optional.of(new SourceMark(
                mark.server(), mark.shape(), requireNonNull(mark.details()).withDdl(ddl(connection, table))));
    }

    /**
     * Throws if the table is not as it was planned. Asked after a page was read and before it is delivered, this keeps a
     * wider value from being rounded into the old column.
     */
    public static void requireUnchanged(SourceLink link, TablePlan table) {
        SourceMark planned = table.mark();
        if (planned == null) {
            return;
        }
        Asker<RuntimeException> asker = link::query;
        // A table that is gone is for the next query to report.
        SourceMark found = read(asker, table.source(), table.selection()).orElse(planned);
        if (!planned.holdsFor(found)) {
            String what = found.server().equals(planned.server())
                    ? "The definition of %s has changed.".formatted(table.source())
                    : "Another server answers at the source's address.";
            throw new FaultException(
                    new Fault(CHANGED, what, "None is needed: the sync is planned again.", false), null);
        }
    }

    /** The failure itself, unless a change of the table lies behind it. */
    public static FaultException explained(FaultException failure, SourceLink link, TablePlan table) {
        if (failure.fault().lasting()) {
            try {
                requireUnchanged(link, table);
            } catch (FaultException other) {
                return other.fault().code().equals(CHANGED) ? other : failure;
            }
        }
        return failure;
    }

    private static <E extends Exception> Optional<SourceMark> read(Asker<E> asker, TableName table, Selection selection)
            throws E {
        SourceSql source = new SourceSql(table, selection);
        if (source.isInMySqlCatalogue()) {
            Sql sql = catalogue("TABLE_SCHEMA = ? AND TABLE_NAME = ?", List.of(table.database(), table.table()));
            return asker.ask(sql, rows -> marks(rows, anySpelling -> "")).values().stream()
                    .findFirst();
        }
        String server = selection.dialect() == null ? asker.ask(Sql.of("SELECT " + SERVER), SourceMarks::server) : "";
        String shape = asker.ask(Sql.of("SELECT *").then(source.fromAll(Sql.FALSE)), SourceMarks::shape);
        Details details = selection.query() == null && PostgresSourceDialect.isNamed(selection.dialect())
                ? asker.ask(
                        Sql.withTexts(POSTGRES_DETAILS, List.of(source.syntax().quote(table))),
                        row -> row.next() ? new Details(number(row, 1), 0, number(row, 2), 0) : Details.NONE)
                : Details.NONE;
        return Optional.of(new SourceMark(server, shape, details));
    }

    private static Sql catalogue(String condition, List<String> names) {
        return Sql.withTexts(
                CATALOGUE.formatted(SERVER, condition),
                Stream.of(names, names, names).flatMap(List::stream).toList());
    }

    private static Map<String, SourceMark> marks(ResultSet rows, UnaryOperator<String> spelled) throws SQLException {
        Map<String, long[]> sums = new HashMap<>();
        String server = "";
        while (rows.next()) {
            long[] sum = sums.computeIfAbsent(spelled.apply(new String(rows.getBytes(1), UTF_8)), first -> new long[4]);
            server = rows.getString(2).strip();
            for (int part = 0; part < sum.length; part++) {
                sum[part] += rows.getLong(3 + part);
            }
        }
        Map<String, SourceMark> marks = new HashMap<>();
        for (var table : sums.entrySet()) {
            long[] sum = table.getValue();
            // A view that no longer works has no columns.
            if (sum[0] != 0) {
                marks.put(
                        table.getKey(),
                        new SourceMark(server, Long.toString(sum[0]), new Details(sum[1], sum[2], sum[3], 0)));
            }
        }
        return marks;
    }

    /** 0 if the account may not see it, as that of a view or with a grant on some columns. */
    private static long ddl(Connection connection, TableName table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SHOW CREATE TABLE " + MySqlNames.quote(table))) {
            row.next();
            return row.getString(2).replaceFirst(" AUTO_INCREMENT=\\d+", "").hashCode();
        } catch (SQLException failure) {
            if (SqlFaults.isOutage(failure)) {
                throw failure;
            }
            return 0;
        }
    }

    private static Asker<SQLException> asker(Connection connection) {
        return new Asker<>() {
            @Override
            public <T> T ask(Sql sql, SourceLink.Reading<T> reading) throws SQLException {
                try (PreparedStatement statement = connection.prepareStatement(sql.text())) {
                    sql.bindTo(statement);
                    return reading.read(statement.executeQuery());
                }
            }
        };
    }

    private static long number(ResultSet row, int column) throws SQLException {
        return Long.parseLong(new String(row.getBytes(column), UTF_8));
    }

    private static String server(ResultSet row) throws SQLException {
        row.next();
        return row.getString(1).strip();
    }

    private static String shape(ResultSet none) throws SQLException {
        ResultSetMetaData result = none.getMetaData();
        CRC32 shape = new CRC32();
        for (int at = 1; at <= result.getColumnCount(); at++) {
            JdbcType type = JdbcType.of(result, at);
            shape.update("%s %s %d %d %d,"
                    .formatted(
                            result.getColumnLabel(at),
                            type.name(),
                            type.precision(),
                            type.scale(),
                            result.isNullable(at))
                    .getBytes(UTF_8));
        }
        return Long.toString(shape.getValue());
    }
}

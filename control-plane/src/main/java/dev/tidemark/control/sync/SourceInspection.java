package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNull;

import dev.tidemark.control.connection.SourceSession;
import dev.tidemark.control.web.Fields;
import dev.tidemark.core.dialect.Caveats;
import dev.tidemark.core.discovery.SchemaDiscovery;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.KeyChoice;
import dev.tidemark.core.plan.Spelling;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.TableSchema;
import dev.tidemark.core.source.ServerRole;
import dev.tidemark.core.source.SourceQuery;
import dev.tidemark.core.source.SourceSql;
import dev.tidemark.core.source.Sql;
import dev.tidemark.core.source.Syntax;
import dev.tidemark.core.source.Trial;
import dev.tidemark.core.source.ZoneChoice;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The questions that registration asks a source. */
record SourceInspection(Connection connection, String database) {
    private static final String TABLE = "source.table";
    private static final String KEY = "source.key";
    private static final int KEY_CHECK_SECONDS = 3;
    private static final int KEY_CHECK_ROWS = 100_000;

    /** The definition's table or query. */
    TableSchema readable(SourceDefinition source) throws SQLException {
        return source.query() != null
                ? SourceQuery.describe(connection, database, source.query())
                : readable(requireNonNull(source.table()));
    }

    /** What comes of reading a query, or a database other than MySQL. */
    List<Warning> caveats(TableSchema table, boolean polled) throws SQLException {
        List<Warning> warnings = new ArrayList<>(Caveats.of(table, polled));
        warnings.addAll(SourceQuery.warnings(connection, table, polled));
        warnings.addAll(ZoneChoice.warnings(connection, table));
        return warnings;
    }

    /** The table, if the account can read the columns that it sees. */
    TableSchema readable(String name) throws SQLException {
        Optional<TableSchema> found = SchemaDiscovery.describe(connection, database, name);
        if (found.isEmpty()) {
            throw absent(name);
        }
        TableSchema table = found.get();

        String columns =
                quoted(table, table.columns().stream().map(Column::name).toList());
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT " + columns
                    + new SourceSql(table).fromAll(Sql.FALSE).text());
        } catch (SQLException failure) {
            throw SourceSession.refusal(TABLE, failure);
        }
        return table;
    }

    List<Warning> ofServer() throws SQLException {
        return ServerRole.warnings(connection);
    }

    /** Throws a lasting fault if the table can no longer tell its rows apart, or show its new ones, as it was planned. */
    static void requireKeyAndOffset(TablePlan planned, List<Warning> warnings, TableSchema now) {
        List<String> key = planned.keyInSource();
        Stream.concat(
                        key.stream(),
                        Stream.ofNullable(planned.offset()).map(offset -> planned.nameInSource(offset.name())))
                .filter(name -> now.column(name).isEmpty())
                .findFirst()
                .ifPresent(lost -> {
                    throw SourceChanges.refused(
                            "The source has lost the %s column %s."
                                    .formatted(key.contains(lost) ? "key" : "offset", lost),
                            "Bring the column back and resume, or name another with PATCH /syncs/{id}?reload=true.");
                });
        boolean wasEnforced =
                warnings.stream().noneMatch(warning -> warning.code().equals("KEY_NOT_ENFORCED"));
        List<String> spelled =
                key.stream().map(name -> now.column(name).orElseThrow().name()).toList();
        if (wasEnforced && !key.isEmpty() && !KeyChoice.isEnforced(now, spelled)) {
            throw SourceChanges.refused(
                    "The source no longer keeps the key (%s) unique.".formatted(String.join(", ", key)),
                    "Bring the index back and resume, or name another key with PATCH /syncs/{id}?reload=true.");
        }
    }

    /** Looks among the first rows for proof that a key without a unique index is none. */
    void checkKey(TableSchema table, List<String> key) throws SQLException {
        SourceSql source = new SourceSql(table);
        Syntax syntax = source.syntax();
        String anyNull =
                key.stream().map(name -> syntax.quote(name) + " IS NULL").collect(Collectors.joining(" OR "));
        String sql = "SELECT %1$s FROM (SELECT %2$s FROM %3$s%4$s) k GROUP BY %2$s HAVING COUNT(*) > 1 OR %5$s%6$s"
                .formatted(
                        Syntax.flag(anyNull),
                        quoted(table, key),
                        source.relation(),
                        syntax.limit(KEY_CHECK_ROWS),
                        anyNull,
                        syntax.limit(1));
        // If time runs out, nothing was disproved, and the warning KEY_NOT_ENFORCED stands either way.
        String flaw = Trial.query(
                        connection,
                        sql,
                        KEY_CHECK_SECONDS,
                        found -> !found.next()
                                ? ""
                                : found.getInt(1) == 1 ? "a row has NULL in the key" : "rows share the key")
                .orElse("");
        if (!flaw.isEmpty()) {
            throw new Refusal(
                    KEY,
                    "In %s, %s (%s).".formatted(table.name(), flaw, String.join(", ", key)),
                    "Name columns in source.key that together are unique and never NULL.");
        }
    }

    private Refusal absent(String name) throws SQLException {
        List<String> names = SchemaDiscovery.names(connection, database);
        if (names.contains(name)) {
            return new Refusal(
                    TABLE,
                    "The columns of %s cannot be read.".formatted(Fields.shown(name)),
                    "If it is a view, mend what it selects from. Otherwise grant the account SELECT on it.");
        }
        return new Refusal(
                TABLE,
                "Database %s has no table %s that the account can see.".formatted(database, Fields.shown(name)),
                "Check the name, and that the account has SELECT on the table. " + Spelling.suggest(name, names));
    }

    private static String quoted(TableSchema table, List<String> names) {
        return names.stream().map(Syntax.of(table.dialect())::quote).collect(Collectors.joining(", "));
    }
}

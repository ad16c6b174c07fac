package dev.tidemark.core.source;

import dev.tidemark.core.dialect.PostgresSourceDialect;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.schema.TableSchema;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Family;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which time zone a table is read in: the server's where the source computes something, and else UTC. */
public final class ZoneChoice {
    private static final String UTC = "(?i)[+-]00:00|(Etc/)?(UTC|GMT)";
    private static final String MYSQL =
            "SELECT IF(@@global.time_zone = 'SYSTEM' AND @@system_time_zone = 'UTC', 'UTC', @@global.time_zone)";
    // The driver's own zone hides the one in postgresql.conf. initdb gives log_timezone the same value.
    private static final String POSTGRES = """
            SELECT coalesce((SELECT substr(setting, length('TimeZone=') + 1)
                FROM pg_db_role_setting, unnest(setconfig) setting
                WHERE setting ILIKE 'TimeZone=%'
                    AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))
                    AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
                ORDER BY setrole DESC, setdatabase DESC LIMIT 1), current_setting('log_timezone'))""";
    private static final String VIRTUAL_COLUMNS = """
            SELECT COUNT(*) FROM information_schema.COLUMNS
            WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND EXTRA LIKE '%VIRTUAL%'""";
    private static final int FIRST_YEAR = 2000;
    private static final Warning IN_UTC = new Warning(
            "COMPUTED_IN_UTC",
            "Before 8.0.14, MySQL cannot give the TIMESTAMP of a view or query exactly in a zone with summer time, so this one is computed in UTC. Where it needs local time, write CONVERT_TZ(column, @@time_zone, zone) in the view, or CONVERT_TZ(column, '+00:00', zone) in a query.");

    private ZoneChoice() {}

    /** Null for UTC. */
    static @Nullable String of(Connection connection, TableSchema table, boolean filtered) throws SQLException {
        boolean mysql = table.dialect() == null;
        if (!mysql && !PostgresSourceDialect.isNamed(table.dialect())) {
            return null;
        }
        boolean computes = table.view()
                || filtered
                || (mysql
                        && !ask(connection, TableFacts.about(VIRTUAL_COLUMNS, table.name()))
                                .equals("0"));
        if (!computes || wouldBlurTimestamps(connection, table)) {
            return null;
        }
        String zone = ask(connection, Sql.of(mysql ? MYSQL : POSTGRES));
        if (!zone.matches(SessionZone.NAME)) {
            throw new Refusal(
                    "source.connection",
                    "The source's time zone, %s, is no name and no offset.".formatted(zone),
                    "Give the account a zone such as Europe/Berlin.");
        }
        return zone.matches(UTC) ? null : zone;
    }

    public static List<Warning> warnings(Connection connection, TableSchema table) throws SQLException {
        return wouldBlurTimestamps(connection, table) ? List.of(IN_UTC) : List.of();
    }

    /** See {@link ZonedTimestamp} for what these servers lack. */
    private static boolean wouldBlurTimestamps(Connection connection, TableSchema table) throws SQLException {
        if (table.dialect() != null
                || !table.view()
                || table.columns().stream()
                        .flatMap(column -> ColumnTypes.find(column).stream())
                        .noneMatch(type -> type.family() == Family.TIMESTAMP)) {
            return false;
        }
        String hadSummerTime = IntStream.rangeClosed(
                        FIRST_YEAR, Year.now(ZoneOffset.UTC).getValue())
                .mapToObj(year -> ("TIME(CONVERT_TZ('%1$d-01-15', '+00:00', @@global.time_zone))"
                                + " <> TIME(CONVERT_TZ('%1$d-07-15', '+00:00', @@global.time_zone))")
                        .formatted(year))
                .collect(Collectors.joining(" OR "));
        return ask(connection, Sql.of("SELECT /*!80014 0 AND */ /*M! 0 AND */ (" + hadSummerTime + ")"))
                .equals("1");
    }

    private static String ask(Connection connection, Sql sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.text())) {
            sql.bindTo(statement);
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                return row.getString(1);
            }
        }
    }
}

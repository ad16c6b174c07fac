package dev.tidemark.core.discovery;

import dev.tidemark.core.dialect.Dialects;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.schema.TableName;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Chooses tables by their whole names.
 *
 * @param databasePattern null for the database that the connection names
 * @param table null if {@code tablePattern} is given
 * @param excluded names or patterns, in any letter case
 * @param views names or patterns of the views that {@code tablePattern} may select. It passes over all others.
 */
public record TableSelection(
        @Nullable Pattern databasePattern,
        @Nullable Pattern tablePattern,
        @Nullable String table,
        List<String> excluded,
        List<String> views)
        implements Serializable {
    private static final Set<String> SYSTEM = Set.of("information_schema", "mysql", "performance_schema", "sys");

    public TableSelection(@Nullable Pattern databasePattern, @Nullable Pattern tablePattern, @Nullable String table) {
        this(databasePattern, tablePattern, table, List.of(), List.of());
    }

    /** Those that the account can see, by database and name. */
    public List<TableName> list(Connection connection, String ownDatabase) throws SQLException {
        if (Dialects.of(connection).isPresent()) {
            throw new Refusal(
                    "source.tablePattern",
                    "Only MySQL and MariaDB can have many tables in one sync.",
                    "Register one sync for each table.");
        }
        String sql = "SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE FROM information_schema.TABLES";
        List<TableName> names = new ArrayList<>();
        try (PreparedStatement query =
                connection.prepareStatement(databasePattern == null ? sql + " WHERE TABLE_SCHEMA = ?" : sql)) {
            if (databasePattern == null) {
                query.setString(1, ownDatabase);
            }
            try (ResultSet found = query.executeQuery()) {
                while (found.next()) {
                    var name = new TableName(found.getString(1), found.getString(2));
                    boolean holdsRows = found.getString(3).matches("BASE TABLE|SYSTEM VERSIONED");
                    boolean wanted = holdsRows
                            || tablePattern == null
                            || views.stream().anyMatch(view -> NamePattern.covers("overrides", view, name, 0));
                    if (wanted && includes(name, ownDatabase)) {
                        names.add(name);
                    }
                }
            }
        }
        names.sort(Comparator.comparing(TableName::database).thenComparing(TableName::table));
        return names;
    }

    public boolean includes(TableName name, String ownDatabase) {
        boolean inDatabase = databasePattern == null
                ? name.database().equalsIgnoreCase(ownDatabase)
                : !SYSTEM.contains(name.database().toLowerCase(Locale.ROOT))
                        && NamePattern.matches("source.databasePattern", databasePattern, name.database());
        return inDatabase
                && (tablePattern == null
                        ? name.table().equals(table)
                        : NamePattern.matches("source.tablePattern", tablePattern, name.table()))
                && excluded.stream()
                        .noneMatch(written ->
                                NamePattern.covers("source.excludeTables", written, name, Pattern.CASE_INSENSITIVE));
    }
}

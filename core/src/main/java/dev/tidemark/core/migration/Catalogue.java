package dev.tidemark.core.migration;

import dev.tidemark.core.discovery.SchemaDiscovery;
import dev.tidemark.core.migration.IndexDefinition.Kind;
import dev.tidemark.core.migration.IndexDefinition.Part;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.MySqlNames;
import dev.tidemark.core.schema.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a source or a target says of one table beyond its columns' types. It needs only {@code SELECT}. */
record Catalogue(Connection connection, boolean mysql, TableName table) {
    private static final Pattern MYSQL_CHECK = Pattern.compile("(?m)^  CONSTRAINT `((?:[^`]|``)+)` CHECK ");

    record Field(String name, boolean nullable, boolean hasDefault, boolean generated, boolean autoIncrement) {}

    record ForeignKey(String name, List<String> columns, String parent) {}

    List<Field> fields() throws SQLException {
        List<Field> fields = new ArrayList<>();
        // The name is taken for a pattern, in which only a backslash could fail to match itself.
        String pattern = table.table().replace('\\', '_');
        try (ResultSet found = connection.getMetaData().getColumns(catalog(), schema(), pattern, "%")) {
            while (found.next()) {
                if (table.table().equals(found.getString("TABLE_NAME"))) {
                    String initial = found.getString("COLUMN_DEF");
                    fields.add(new Field(
                            found.getString("COLUMN_NAME"),
                            !"NO".equals(found.getString("IS_NULLABLE")),
                            // MariaDB spells out that there is none.
                            initial != null && !initial.equals("NULL"),
                            "YES".equals(found.getString("IS_GENERATEDCOLUMN")),
                            "YES".equals(found.getString("IS_AUTOINCREMENT"))));
                }
            }
        }
        return fields;
    }

    /** The field that takes a plan's column, as writers match them. */
    static Optional<Field> fieldFor(List<Field> fields, String name) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(field -> !field.name().equals(name)));
    }

    List<ForeignKey> foreignKeys() throws SQLException {
        Map<String, ForeignKey> keys = new LinkedHashMap<>();
        try (ResultSet found = connection.getMetaData().getImportedKeys(catalog(), schema(), table.table())) {
            while (found.next()) {
                String parent = found.getString("PKTABLE_NAME");
                keys.computeIfAbsent(
                                String.valueOf(found.getString("FK_NAME")),
                                name -> new ForeignKey(name, new ArrayList<>(), parent))
                        .columns()
                        .add(found.getString("FKCOLUMN_NAME"));
            }
        }
        return List.copyOf(keys.values());
    }

    /** Outside MySQL, without those that have an expression or a condition. */
    List<IndexDefinition> indexes() throws SQLException {
        if (mysql) {
            return mysqlIndexes();
        }
        return SchemaDiscovery.describeExactly(connection, table.database(), table.table()).stream()
                .flatMap(schema -> schema.indexes().stream())
                .map(index -> new IndexDefinition(
                        index.name(),
                        index.unique() ? Kind.UNIQUE : Kind.PLAIN,
                        index.columns().stream()
                                .map(column -> new Part(column, 0, false))
                                .toList()))
                .toList();
    }

    /** The columns that the server sets at each update. Only MySQL has such. */
    List<String> stampedOnUpdate() throws SQLException {
        return mysql
                ? SchemaDiscovery.describeExactly(connection, table.database(), table.table()).stream()
                        .flatMap(schema -> schema.columns().stream())
                        .filter(Column::stampedOnUpdate)
                        .map(Column::name)
                        .toList()
                : List.of();
    }

    /** The names of a MySQL table's checks. Its catalogue may hide them from an account that only reads. */
    List<String> mysqlChecks() throws SQLException {
        return MYSQL_CHECK
                .matcher(mysqlDdl())
                .results()
                .map(check -> check.group(1).replace("``", "`"))
                .toList();
    }

    String mysqlDdl() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET SESSION sql_quote_show_create = 1");
            try (ResultSet shown = statement.executeQuery("SHOW CREATE TABLE " + MySqlNames.quote(table))) {
                shown.next();
                return shown.getString(2);
            }
        }
    }

    /** The names of the views beside the table. */
    List<String> views() throws SQLException {
        List<String> views = new ArrayList<>();
        try (ResultSet found = connection.getMetaData().getTables(catalog(), schema(), "%", new String[] {"VIEW"})) {
            while (found.next()) {
                views.add(found.getString("TABLE_NAME"));
            }
        }
        return views;
    }

    private List<IndexDefinition> mysqlIndexes() throws SQLException {
        Map<String, IndexDefinition> indexes = new LinkedHashMap<>();
        try (PreparedStatement query = connection.prepareStatement("""
                SELECT TABLE_NAME, INDEX_NAME, INDEX_TYPE, NON_UNIQUE, COLUMN_NAME, SUB_PART, COLLATION
                FROM information_schema.STATISTICS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?
                ORDER BY INDEX_NAME, SEQ_IN_INDEX""")) {
            query.setString(1, table.database());
            query.setString(2, table.table());
            try (ResultSet found = query.executeQuery()) {
                while (found.next()) {
                    if (!table.table().equals(found.getString(1))) {
                        continue;
                    }
                    Kind kind = switch (found.getString(3)) {
                        case "FULLTEXT" -> Kind.FULLTEXT;
                        case "SPATIAL" -> Kind.SPATIAL;
                        default -> found.getBoolean(4) ? Kind.PLAIN : Kind.UNIQUE;
                    };
                    int prefix = kind == Kind.SPATIAL ? 0 : found.getInt(6);
                    indexes.computeIfAbsent(
                                    found.getString(2), name -> new IndexDefinition(name, kind, new ArrayList<>()))
                            .parts()
                            .add(new Part(found.getString(5), prefix, "D".equals(found.getString(7))));
                }
            }
        }
        return List.copyOf(indexes.values());
    }

    private @Nullable String catalog() throws SQLException {
        return mysql ? table.database() : connection.getCatalog();
    }

    private @Nullable String schema() {
        return mysql || table.database().isEmpty() ? null : table.database();
    }
}

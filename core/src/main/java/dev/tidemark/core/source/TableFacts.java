package dev.tidemark.core.source;

import dev.tidemark.core.schema.TableName;
import java.util.List;

/** Questions to the server's catalogue about one table. */
final class TableFacts {
    private TableFacts() {}

    static Sql select(String fact, TableName table) {
        return about(
                "SELECT " + fact + " FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?", table);
    }

    /** @param query with placeholders for the database and the table */
    static Sql about(String query, TableName table) {
        return Sql.withTexts(query, List.of(table.database(), table.table()));
    }
}

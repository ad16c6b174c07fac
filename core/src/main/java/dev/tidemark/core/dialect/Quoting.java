package dev.tidemark.core.dialect;

import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.MySqlNames;
import dev.tidemark.core.schema.TableName;
import org.jspecify.annotations.Nullable;

/** How a source wants its names written. */
public interface Quoting {
    /** That of the named dialect or, for null, of MySQL and MariaDB. */
    static Quoting of(@Nullable String dialect) {
        return dialect == null ? MySqlNames::quote : Dialects.named(dialect)::quote;
    }

    String quote(String name);

    default String reference(Column column) {
        return column.reference(this::quote);
    }

    /** A source without schemas has the empty name for a database. */
    default String quote(TableName name) {
        return (name.database().isEmpty() ? "" : quote(name.database()) + ".") + quote(name.table());
    }
}

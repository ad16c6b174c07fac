package dev.tidemark.core.dialect;

import static java.util.Objects.requireNonNullElse;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** PostgreSQL as a source. */
public final class PostgresSourceDialect implements SourceDialect {
    public static boolean isNamed(@Nullable String dialect) {
        return PostgresSourceDialect.class.getName().equals(dialect);
    }

    @Override
    public boolean serves(String url) {
        return url.toLowerCase(Locale.ROOT).startsWith("jdbc:postgresql:");
    }

    /** The driver files several types under the code of another. Any type has a text form. */
    @Override
    public @Nullable String carriedAs(JdbcType type) {
        return switch (type.name()) {
            case "timestamptz" -> "timestamp(" + type.scale() + ")";
            case "json", "jsonb" -> "json";
            case "bit", "timetz", "money" -> StandardTypes.ANY_TEXT;
            default -> requireNonNullElse(StandardTypes.carriedAs(type), StandardTypes.ANY_TEXT);
        };
    }

    /** Without a type, so that it takes the column's. */
    @Override
    public void bindText(PreparedStatement statement, int index, String text) throws SQLException {
        statement.setObject(index, text, Types.OTHER);
    }
}

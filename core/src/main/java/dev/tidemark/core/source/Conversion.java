package dev.tidemark.core.source;

import dev.tidemark.core.dialect.PostgresSourceDialect;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.type.ColumnType;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Family;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A column in another type, which holds each of its values.
 *
 * @param sql the expression that gives them
 */
record Conversion(Column type, String sql) {
    static final String FIELD = "target.columnTypes";

    private static final Pattern KNOWN = Pattern.compile(
            "text|boolean|varchar\\([1-9]\\d{0,3}\\)|(tiny|small|medium|big)?int( unsigned)?|decimal\\(([1-5]?\\d|6[0-5])(,([12]?\\d|30))?\\)");
    private static final Map<String, String> SYNONYMS = Map.of(
            "integer",
            "int",
            "int2",
            "smallint",
            "int4",
            "int",
            "int8",
            "bigint",
            "numeric",
            "decimal",
            "bool",
            "boolean",
            "string",
            "text",
            "longtext",
            "text");

    /** Throws a {@link Refusal} if values could be lost. */
    static Conversion of(TablePlan table, Column column, String written) {
        String wanted = spelled(written);
        String dialect = table.selection().dialect();
        String name = Syntax.of(table).quote(column.name());
        ColumnType from = ColumnTypes.of(column);
        Column type = typed(column, wanted);
        ColumnType to = ColumnTypes.of(type);
        if (from.family() == to.family() && from.family() != Family.DECIMAL && from.fitsMySql(to)) {
            return new Conversion(type, from.family() == Family.INTEGER && dialect == null ? from.select(name) : name);
        }
        if (to.family() == Family.DECIMAL && from.fitsMySql(to)) {
            return new Conversion(type, "CAST(%s AS %s)".formatted(name, wanted));
        }
        boolean toText = wanted.equals("text") && from.family() != Family.GEOMETRY && from.family() != Family.VECTOR;
        if (toText && PostgresSourceDialect.isNamed(dialect)) {
            return new Conversion(
                    type,
                    (from.family() == Family.BINARY ? "convert_from(%s, 'UTF8')" : "CAST(%s AS text)").formatted(name));
        }
        if (toText && dialect == null) {
            return new Conversion(type, mysqlText(table, column, name));
        }
        if (wanted.equals("boolean") && from.family() == Family.INTEGER && dialect == null) {
            return new Conversion(type, checked("IFNULL(%s, 0) IN (0, 1)".formatted(name), name));
        }
        throw new Refusal(
                FIELD,
                "Column %s is %s, and %s cannot be made to hold each of its values."
                        .formatted(column.name(), column.declaration(), wanted),
                "Give a wider type, or text.");
    }

    private static String mysqlText(TablePlan table, Column column, String name) {
        String converted = "CONVERT(%s USING utf8mb4)";
        return switch (ColumnTypes.of(column).family()) {
            case BINARY ->
                checked(
                        "CAST(%s AS BINARY) <=> %s".formatted(converted.formatted(name), name),
                        converted.formatted(name));
            case ENUM, SET -> converted.formatted(name);
            default -> converted.formatted(Syntax.of(table).value(column));
        };
    }

    /** A SELECT cannot raise an error of its own, so a value that would be lost makes EXP overflow. See {@link SqlFaults}. */
    private static String checked(String fits, String value) {
        return "IF(EXP(1000 * (NOT (%s))) > 0, %s, NULL)".formatted(fits, value);
    }

    private static Column typed(Column column, String wanted) {
        String declaration = wanted.equals("text") ? "longtext" : wanted.equals("boolean") ? "bit(1)" : wanted;
        boolean text = declaration.matches("longtext|varchar.*");
        boolean wasText = ColumnTypes.of(column).family() == Family.TEXT;
        return new Column(
                column.name(),
                declaration,
                !text ? null : wasText ? column.charset() : "utf8mb4",
                !text ? null : wasText ? column.collation() : "utf8mb4_bin",
                column.nullable(),
                column.autoIncrement(),
                false);
    }

    private static String spelled(String written) {
        String plain = written.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\s+", " ")
                .replaceAll(" ?([(,]) ?| (?=\\))", "$1");
        String word = plain.replaceFirst("(?s)\\W.*", "");
        String type = SYNONYMS.getOrDefault(word, word) + plain.substring(word.length());
        if (!KNOWN.matcher(type).matches()) {
            throw new Refusal(
                    FIELD,
                    "'%.40s' is no type that a column can be given.".formatted(written),
                    "Give text, varchar(n), boolean, smallint, int, bigint or decimal(p,s).");
        }
        return type;
    }
}

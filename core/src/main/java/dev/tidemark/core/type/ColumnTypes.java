package dev.tidemark.core.type;

import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.schema.Column;
import java.util.Optional;

/** Finds a column's type. */
public final class ColumnTypes {
    private ColumnTypes() {}

    /** Throws a {@link Refusal} that names the column if its values cannot be carried exactly. */
    public static ColumnType of(Column column) {
        return find(column)
                .orElseThrow(
                        () -> new Refusal(
                                "source.table",
                                "Column %s has the type %s, which Tidemark cannot carry."
                                        .formatted(column.name(), column.declaration()),
                                "Leave the column out with source.excludeColumns, or sync a view that casts it to another type."));
    }

    public static Optional<ColumnType> find(Column column) {
        Declaration declared = Declaration.parse(column.declaration());
        return Optional.ofNullable(
                switch (declared.name()) {
                    case "tinyint" -> new IntegerType(declared, 8);
                    case "smallint" -> new IntegerType(declared, 16);
                    case "mediumint" -> new IntegerType(declared, 24);
                    case "int" -> new IntegerType(declared, 32);
                    case "bigint" -> new IntegerType(declared, 64);
                    case "decimal" -> new DecimalType(declared);
                    case "float", "double" -> new FloatType(column.name(), declared);
                    case "bit" -> new BitType(declared.number(0, 1));
                    // YEAR(2) prints 1970 and 2070 alike.
                    case "year" -> declared.number(0, 4) == 4 ? new YearType() : null;
                    case "date" -> new TemporalType(Family.DATE, 0);
                    case "datetime" -> new TemporalType(Family.DATETIME, declared.number(0, 0));
                    case "timestamp" -> new TemporalType(Family.TIMESTAMP, declared.number(0, 0));
                    case "time" -> new TemporalType(Family.TIME, declared.number(0, 0));
                    case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" ->
                        new TextType(declared, Collation.of(column));
                    case "enum", "set" -> new LabelType(column.name(), declared, Collation.of(column));
                    case "json" -> new JsonType(column.name());
                    case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                        new BinaryType(column.name(), Family.BINARY, declared);
                    case "geometry",
                            "point",
                            "linestring",
                            "polygon",
                            "multipoint",
                            "multilinestring",
                            "multipolygon",
                            "geomcollection",
                            "geometrycollection" -> new BinaryType(column.name(), Family.GEOMETRY, declared);
                    case "vector" -> new BinaryType(column.name(), Family.VECTOR, declared);
                    case "uuid", "inet4", "inet6" -> new IdentifierType(declared.name());
                    default -> null;
                });
    }
}

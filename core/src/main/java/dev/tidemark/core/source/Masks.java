package dev.tidemark.core.source;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.dialect.PostgresSourceDialect;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Family;
import java.util.Set;

/** The expressions by which a source masks values. */
public final class Masks {
    /** Stands for the salt in plans. It is no function, so a statement in which it is not replaced fails. */
    private static final String SALT = "tidemark_mask_salt()";

    private Masks() {}

    /** The statement as the source is to get it. */
    public static String salted(String sql, Endpoint source) {
        return source.maskSalt() == null ? sql : sql.replace(SALT, "'" + source.maskSalt() + "'");
    }

    static Column hashType(Column column) {
        return new Column(column.name(), "varchar(64)", "utf8mb4", "utf8mb4_bin", column.nullable(), false, false);
    }

    static Column blankType(Column column) {
        return new Column(
                column.name(), column.declaration(), column.charset(), column.collation(), true, false, false);
    }

    /**
     * Both engines give one hash for one text or number, whatever its type and character set. The value is hashed before
     * it is salted, since MySQL makes NULL of a concatenation past max_allowed_packet.
     */
    static String hash(TablePlan table, Column column) {
        Syntax syntax = Syntax.of(table);
        String name = syntax.quote(column.name());
        Family family = ColumnTypes.of(column).family();
        if (table.selection().dialect() == null) {
            boolean text = Set.of(Family.TEXT, Family.ENUM, Family.SET).contains(family);
            return "SHA2(CONCAT(%s, SHA2(%s, 256)), 256)"
                    .formatted(SALT, text ? "CONVERT(%s USING utf8mb4)".formatted(name) : syntax.value(column));
        }
        if (!PostgresSourceDialect.isNamed(table.selection().dialect())) {
            throw new Refusal(
                    "source.masks",
                    "Only MySQL, MariaDB and PostgreSQL can hash column %s before it leaves them."
                            .formatted(column.name()),
                    "Give the mask blank, or name the column in source.excludeColumns.");
        }
        String bytes = family == Family.BINARY ? name : "convert_to(CAST(%s AS text), 'UTF8')".formatted(name);
        return "encode(sha256(convert_to(%s || encode(sha256(%s), 'hex'), 'UTF8')), 'hex')".formatted(SALT, bytes);
    }
}

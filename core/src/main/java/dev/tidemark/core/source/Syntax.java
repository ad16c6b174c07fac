package dev.tidemark.core.source;

import dev.tidemark.core.dialect.Dialects;
import dev.tidemark.core.dialect.Quoting;
import dev.tidemark.core.offset.OffsetScale;
import dev.tidemark.core.plan.Selection;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.type.KeyForm;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The parts of a statement that differ between MySQL and the sources that have a dialect. */
public interface Syntax extends Quoting {
    /** That of the named dialect or, for null, of MySQL and MariaDB in UTC. */
    static Syntax of(@Nullable String dialect) {
        return dialect == null ? new MySqlSyntax(Selection.ALL) : new DialectSyntax(Dialects.named(dialect));
    }

    static Syntax of(Selection selection) {
        return selection.dialect() == null ? new MySqlSyntax(selection) : of(selection.dialect());
    }

    static Syntax of(TablePlan table) {
        return of(table.selection());
    }

    /** The end of a query, with a space before it. */
    String page(long skipped, int rows);

    default String limit(int rows) {
        return page(0, rows);
    }

    /** The expression whose {@code getBytes} is the exact text form. */
    String value(Column column);

    KeyForm keyForm(Column column);

    String compared(Column column, String operator, OffsetScale scale, BigInteger offset);

    String isNull(String quotedColumn);

    /** 1 or 0, never NULL. In this form a condition does not tempt an optimizer away from the key. */
    static String flag(String condition) {
        return "CASE WHEN " + condition + " THEN 1 ELSE 0 END";
    }
}

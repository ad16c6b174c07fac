package dev.tidemark.core.source;

import dev.tidemark.core.offset.OffsetScale;
import dev.tidemark.core.plan.Selection;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.MySqlNames;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.KeyForm;
import java.math.BigInteger;

record MySqlSyntax(Selection selection) implements Syntax {
    @Override
    public String quote(String name) {
        return MySqlNames.quote(name);
    }

    @Override
    public String page(long skipped, int rows) {
        return " LIMIT " + rows + (skipped == 0 ? "" : " OFFSET " + skipped);
    }

    @Override
    public String value(Column column) {
        return ZonedTimestamp.of(selection, column)
                .map(ZonedTimestamp::inUtc)
                .orElseGet(() -> ColumnTypes.of(column).select(reference(column)));
    }

    @Override
    public KeyForm keyForm(Column column) {
        return ColumnTypes.of(column).keyForm();
    }

    @Override
    public String compared(Column column, String operator, OffsetScale scale, BigInteger offset) {
        return ZonedTimestamp.of(selection, column)
                .map(zoned -> zoned.compared(operator, scale.print(offset)))
                .orElseGet(() -> reference(column) + " " + operator + " " + scale.literal(offset));
    }

    /** IS NULL also finds zero dates and, on some servers, the newest auto-increment id. */
    @Override
    public String isNull(String quotedColumn) {
        return quotedColumn + " <=> NULL";
    }
}

package dev.tidemark.core.compare.sql;

import dev.tidemark.core.batch.Key;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A target table as it was found: how it is read, what it makes of awkward values, and how rows leave it. */
public interface TargetSql extends HashingSql {

    /** Whether zero dates, U+0000 and surrogates arrive as they are. */
    boolean holdsInvalidValues();

    /** Whether a text that UTF-8 does not identify arrives with its own bytes. */
    boolean holdsMarkedText(int column);

    /** What a number in a JSON document becomes. */
    BigDecimal jsonNumber(BigDecimal number);

    /** Deletes or marks these rows, as the plan says. */
    String removal(List<Key> keys);

    /**
     * Deletes some of the copies of rows.
     *
     * @param surplus how many are to go, by the value of {@code hash}
     */
    List<String> removal(String hash, Map<Long, Long> surplus);
}

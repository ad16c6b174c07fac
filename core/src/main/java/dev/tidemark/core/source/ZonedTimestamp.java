package dev.tidemark.core.source;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tidemark.core.batch.Key;
import dev.tidemark.core.offset.SourceClock;
import dev.tidemark.core.plan.Selection;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.MySqlNames;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Declaration;
import dev.tidemark.core.type.Family;
import dev.tidemark.core.type.PrintedTimes;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A MySQL TIMESTAMP in a session that is not in UTC, read and compared as if it were. The server prints and compares it
 * by its local time, which two instants share when the clocks go back.
 *
 * @param name quoted
 */
public record ZonedTimestamp(String name, int precision) {
    private static final Pattern PRINTED = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");
    private static final long WINDOW = SourceClock.CHANGE_WINDOW.toSeconds();
    // FROM_UNIXTIME works on every server between these, with a day to spare.
    private static final BigDecimal FIRST = BigDecimal.valueOf(86_400);
    private static final BigDecimal LAST = BigDecimal.valueOf(Integer.MAX_VALUE - 86_400);

    /** Empty for any other column, and in UTC. */
    public static Optional<ZonedTimestamp> of(Selection selection, Column column) {
        return selection.zone() != null
                        && selection.dialect() == null
                        && ColumnTypes.of(column).family() == Family.TIMESTAMP
                ? Optional.of(new ZonedTimestamp(
                        MySqlNames.reference(column),
                        Declaration.parse(column.declaration()).number(0, 0)))
                : Optional.empty();
    }

    /**
     * A DATETIME with the digits of UTC. UNIX_TIMESTAMP is exact for a table's column, but MySQL takes that of a view or
     * query by its local time. Near a change of the clocks, a derived table makes it a table's column again. That
     * takes 8.0.14, and MariaDB does not need it.
     */
    public String inUtc() {
        String seconds = "UNIX_TIMESTAMP(" + name + ")";
        // The name stays outside the comments, which it could end.
        String copied =
                "(SELECT UNIX_TIMESTAMP( /*!80014 it) FROM (SELECT */ %s) /*!80014 copied (it) */ )".formatted(name);
        String exact = "IF(/*!80014 NOT */ FALSE AND %s > 0, %s, %s)".formatted(setBack(seconds), copied, seconds);
        return "CAST(IF(YEAR(%1$s) > 0, TIMESTAMP '1970-01-01 00:00:00' + INTERVAL (%2$s) SECOND, %1$s) AS DATETIME(%3$d))"
                .formatted(name, exact, precision);
    }

    /** Compares with an instant, given in UTC as MySQL prints it. */
    public String compared(String operator, String utc) {
        return "(%s AND %s %s %s)".formatted(near(operator, utc), inUtc(), operator, literal(utc));
    }

    /** What must follow a search for keys by {@link #near} to make it exact: conditions after an AND, or nothing. */
    public static String andAmong(Selection selection, List<Column> columns, List<Key> keys) {
        StringBuilder conditions = new StringBuilder();
        for (int at = 0; at < columns.size(); at++) {
            int part = at;
            of(selection, columns.get(part))
                    .ifPresent(time -> conditions.append(keys.stream()
                            .map(key -> literal(new String(key.part(part), US_ASCII)))
                            .collect(Collectors.joining(", ", " AND " + time.inUtc() + " IN (", ")"))));
        }
        return conditions.toString();
    }

    /** A condition that an index can serve. It is exact except around a repeated hour, where it takes in all of that. */
    public String near(String operator, String utc) {
        byte[] digits = utc.getBytes(US_ASCII);
        BigDecimal seconds = PRINTED.matcher(utc).matches() && PrintedTimes.isRealDate(digits, 0)
                ? BigDecimal.valueOf(PrintedTimes.epochMicros(digits, 0, digits.length), 6)
                        .stripTrailingZeros()
                : BigDecimal.ZERO;
        boolean early = seconds.compareTo(FIRST) < 0;
        boolean late = seconds.compareTo(LAST) > 0;
        String orEqual = operator.contains("=") ? "=" : "";
        String from = early ? "TRUE" : bound(">" + orEqual, seconds.min(LAST), "-");
        String to = late ? "TRUE" : bound("<" + orEqual, seconds.max(FIRST), "+");
        return operator.startsWith(">") ? from : operator.startsWith("<") ? to : from + " AND " + to;
    }

    private String bound(String operator, BigDecimal seconds, String outwards) {
        return "%s %s FROM_UNIXTIME(%s %s 2 * GREATEST(0, %s))"
                .formatted(
                        name, operator, seconds.toPlainString(), outwards, setBack(Long.toString(seconds.longValue())));
    }

    /** By how many seconds the clocks go back around an instant. */
    private static String setBack(String seconds) {
        return "%3$d - TIMESTAMPDIFF(SECOND, FROM_UNIXTIME(%1$s - %2$d), FROM_UNIXTIME(%1$s + %2$d))"
                .formatted(seconds, WINDOW, 2 * WINDOW);
    }

    /** A key from a target may be no time at all. It then finds nothing. */
    private static String literal(String utc) {
        return PRINTED.matcher(utc).matches() ? "'" + utc + "'" : "NULL";
    }
}

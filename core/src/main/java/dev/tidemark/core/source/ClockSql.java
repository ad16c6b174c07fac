package dev.tidemark.core.source;

import dev.tidemark.core.offset.SourceClock;
import dev.tidemark.core.plan.OffsetColumn;
import dev.tidemark.core.plan.TablePlan;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Asks a source for its clock. The server converts into its own zone, which may have no name that Java knows. */
final class ClockSql {
    private final OffsetColumn offset;
    private final boolean zoned;
    private final List<Duration> moments;

    ClockSql(TablePlan table, Duration settleTime) {
        this.offset = Objects.requireNonNull(table.offset());
        this.zoned = table.selection().zone() != null;
        this.moments =
                List.of(SourceClock.CHANGE_WINDOW.plus(settleTime).negated(), Duration.ZERO, SourceClock.CHANGE_WINDOW);
    }

    String selects() {
        return "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6)), "
                + moments.stream()
                        .map(moment -> "UTC_TIMESTAMP() + INTERVAL " + moment.toSeconds() + " SECOND")
                        .map(utc -> "TIMESTAMPDIFF(SECOND, %s, CONVERT_TZ(%s, '+00:00', @@global.time_zone))"
                                .formatted(utc, utc))
                        .collect(Collectors.joining(", "));
    }

    SourceClock read(ResultSet row, int first) throws SQLException {
        Instant now = Instant.EPOCH.plus(row.getLong(first), ChronoUnit.MICROS);
        if (zoned && offset.kind() == OffsetColumn.Kind.TIMESTAMP) {
            // An expression such as GREATEST gives a stamp of the repeated hour as either of its two instants.
            Duration setBack = Duration.ofSeconds(Math.max(0, row.getInt(first + 1) - row.getInt(first + 3)));
            return new SourceClock(now, setBack, Duration.ZERO, setBack.negated());
        }
        if (offset.kind() != OffsetColumn.Kind.DATETIME) {
            return SourceClock.utc(now);
        }
        if (offset.zone() != null) {
            return at(now);
        }
        return new SourceClock(
                now,
                Duration.ofSeconds(row.getInt(first + 1)),
                Duration.ofSeconds(row.getInt(first + 2)),
                Duration.ofSeconds(row.getInt(first + 3)));
    }

    /** The clock without the server's help. Stamps are then in UTC unless the user has named their zone. */
    SourceClock at(Instant now) {
        ZoneId zone = offset.zone() == null ? ZoneOffset.UTC : ZoneId.of(offset.zone());
        List<Duration> shifts = moments.stream()
                .map(moment -> Duration.ofSeconds(
                        now.plus(moment).atZone(zone).getOffset().getTotalSeconds()))
                .toList();
        return new SourceClock(now, shifts.get(0), shifts.get(1), shifts.get(2));
    }
}

package dev.tidemark.bench;

import static java.util.Objects.requireNonNull;

import dev.tidemark.testkit.Database;
import java.time.Duration;

/** What the statements of the account that may only SELECT cost a source, by its performance schema. */
final class SourceWork {
    record Counts(long statements, long withoutIndex, long rowsExamined, Duration cpu) {}

    private final Database source;

    SourceWork(Database source) {
        this.source = source;
        source.execute(
                "UPDATE performance_schema.setup_consumers SET enabled = 'YES' WHERE name = 'events_statements_cpu'");
        sinceLastAsked();
    }

    /** The time that the statements of comparisons have taken so far. Theirs is the connection that asks for counts of DDL. */
    Duration comparisonTime() {
        return Duration.ofNanos(
                Long.parseLong(source.value("""
                SELECT IFNULL(SUM(sum_timer_wait), 0) DIV 1000
                FROM performance_schema.events_statements_summary_by_thread_by_event_name
                WHERE thread_id IN (
                  SELECT thread_id FROM performance_schema.events_statements_summary_by_thread_by_event_name
                  JOIN performance_schema.threads USING (thread_id)
                  WHERE event_name = 'statement/sql/show_status' AND count_star > 0 AND processlist_user = '%s')""".formatted(source.reader().username()))));
    }

    Duration cpuSinceLastAsked() {
        return sinceLastAsked().cpu();
    }

    Counts sinceLastAsked() {
        long[] sums = source.query("""
                        SELECT SUM(count_star), SUM(sum_no_index_used), SUM(sum_rows_examined), SUM(sum_cpu_time) DIV 1000
                        FROM performance_schema.events_statements_summary_by_user_by_event_name
                        WHERE user = '%s'""".formatted(source.reader().username())).get(0).stream()
                .mapToLong(sum -> Long.parseLong(requireNonNull(sum)))
                .toArray();
        source.execute("TRUNCATE performance_schema.events_statements_summary_by_user_by_event_name");
        return new Counts(sums[0], sums[1], sums[2], Duration.ofNanos(sums[3]));
    }
}

package dev.tidemark.control.run;

import dev.tidemark.core.model.plan.Json;
import dev.tidemark.core.model.plan.SyncPlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The tables of intent and progress. Counters are raised in SQL, so concurrent requests all count. */
@Repository
class RunStore {
    private record Parsed(String text, SyncPlan plan) {}

    /** The plan of a thousand tables is asked for several times a second. */
    private final Map<String, Parsed> plans = new ConcurrentHashMap<>();

    private final JdbcClient jdbc;

    RunStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void insert(String id, Work work, Duration failAfter) {
        jdbc.sql("""
                INSERT INTO run_intent (sync_id, wanted, plan_json, source_connection, target_connection,
                    fail_after_millis, request, revision, lineage) VALUES (?, 'RUNNING', ?, ?, ?, ?, 1, 1, 1)""")
                .params(
                        id,
                        Json.pack(work.plan()),
                        work.sourceConnection(),
                        work.targetConnection(),
                        failAfter.toMillis())
                .update();
        jdbc.sql("INSERT INTO run_progress (sync_id, progress_json, tally_json) VALUES (?, ?, ?)")
                .params(id, Json.write(Progress.INITIAL), Json.write(JobTotals.EMPTY))
                .update();
    }

    void want(String id, Intent.Wanted wanted) {
        jdbc.sql("UPDATE run_intent SET wanted = ?, request = request + 1 WHERE sync_id = ? AND wanted <> 'GONE'")
                .params(wanted.name(), id)
                .update();
    }

    /** Changes nothing unless {@code from} is what is wanted now. */
    void want(String id, Intent.Wanted from, Intent.Wanted wanted) {
        jdbc.sql("UPDATE run_intent SET wanted = ?, request = request + 1 WHERE sync_id = ? AND wanted = ?")
                .params(wanted.name(), id, from.name())
                .update();
    }

    void setFailAfter(String id, Duration failAfter) {
        jdbc.sql("UPDATE run_intent SET fail_after_millis = ?, request = request + 1 WHERE sync_id = ?")
                .params(failAfter.toMillis(), id)
                .update();
    }

    void setWork(String id, Work work) {
        jdbc.sql("UPDATE run_intent SET plan_json = ?, source_connection = ?, target_connection = ? WHERE sync_id = ?")
                .params(Json.pack(work.plan()), work.sourceConnection(), work.targetConnection(), id)
                .update();
    }

    void raiseRevision(String id) {
        jdbc.sql("UPDATE run_intent SET request = request + 1, revision = revision + 1 WHERE sync_id = ?")
                .param(id)
                .update();
    }

    void raiseLineage(String id) {
        jdbc.sql("UPDATE run_intent SET lineage = lineage + 1 WHERE sync_id = ?")
                .param(id)
                .update();
    }

    void save(String id, Progress progress) {
        jdbc.sql("UPDATE run_progress SET progress_json = ? WHERE sync_id = ?")
                .params(Json.write(progress), id)
                .update();
    }

    void save(String id, JobTotals totals) {
        jdbc.sql("UPDATE run_progress SET tally_json = ? WHERE sync_id = ?")
                .params(Json.pack(totals), id)
                .update();
    }

    void delete(String id) {
        plans.remove(id);
        jdbc.sql("DELETE FROM run_intent WHERE sync_id = ?").param(id).update();
    }

    List<String> ids() {
        return jdbc.sql("SELECT sync_id FROM run_intent")
                .query((row, n) -> row.getString(1))
                .list();
    }

    /** Changes whenever something is asked of any sync. */
    long requests() {
        return jdbc.sql("SELECT COALESCE(SUM(request), 0) FROM run_intent")
                .query(Long.class)
                .single();
    }

    /** The deleted syncs whose jobs may still be writing. */
    List<String> idsLeaving() {
        return jdbc.sql("SELECT sync_id FROM run_intent WHERE wanted = 'GONE'")
                .query((row, n) -> row.getString(1))
                .list();
    }

    Optional<Intent> intent(String id) {
        return jdbc.sql(
                        "SELECT wanted, fail_after_millis, request, revision, lineage FROM run_intent WHERE sync_id = ?")
                .param(id)
                .query((row, n) -> new Intent(
                        id,
                        Intent.Wanted.valueOf(row.getString(1)),
                        row.getLong(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5)))
                .optional();
    }

    Optional<Work> work(String id) {
        return jdbc.sql("SELECT plan_json, source_connection, target_connection FROM run_intent WHERE sync_id = ?")
                .param(id)
                .query((row, n) -> new Work(plan(id, row.getString(1)), row.getString(2), row.getString(3)))
                .optional();
    }

    private SyncPlan plan(String id, String text) {
        return plans.compute(
                        id,
                        (key, known) -> known != null && known.text().equals(text)
                                ? known
                                : new Parsed(text, Json.read(text, SyncPlan.class)))
                .plan();
    }

    Optional<Progress> progress(String id) {
        return jdbc.sql("SELECT progress_json FROM run_progress WHERE sync_id = ?")
                .param(id)
                .query((row, n) -> Json.read(row.getString(1), Progress.class))
                .optional();
    }

    Optional<JobTotals> totals(String id) {
        return jdbc.sql("SELECT tally_json FROM run_progress WHERE sync_id = ?")
                .param(id)
                .query((row, n) -> Json.read(row.getString(1), JobTotals.class))
                .optional();
    }
}

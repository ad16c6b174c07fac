package dev.tidemark.control.standby;

import static dev.tidemark.testkit.Patience.closely;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.control.run.Drill;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.JsonClient;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Two instances with embedded clusters, on one store and one data directory. */
@Execution(ExecutionMode.CONCURRENT)
class StandbyIT {
    private final Database store = Servers.postgres().newDatabase();
    private final Database source = Servers.mysql().newDatabase();
    private final Database target = Servers.postgres().newDatabase();

    @Test
    void eachTakesOverFromTheOtherWhenThatIsFrozenOrKilled() throws SQLException {
        try (Service first = Service.startPrivate(
                        "--spring.datasource.url=" + store.url(),
                        "--spring.datasource.username=" + store.writer().username(),
                        "--spring.datasource.password=" + store.writer().password(),
                        "--tidemark.flink.checkpoint-interval=1s");
                Service second = first.startAnother()) {
            Shop shop = Shop.open(second, source, target);
            second.post("/syncs", shop.definition("{name: 'copy', source: {mode: 'once'}, target: {table: 'copy'}}"));
            Drill drill = new Drill(shop).running("{parallelism: 1}");
            patiently().until(() -> stateOf(second, "copy").equals("FINISHED"));
            drill.awaitCheckpoint(first.dataDir().resolve("state"));
            String cookie = signIn(first);

            assertThat(List.of(holdsLease(first), holdsLease(second))).containsExactly(true, false);
            assertThat(second.log()).doesNotContain("JOB_STARTED");
            patiently().until(() -> clusterOf(second).equals(clusterOf(first)));
            for (String probe : List.of("liveness", "readiness")) {
                new JsonClient(second.port()).get("/actuator/health/" + probe);
            }

            freezeWithAnOldRowInHand(first, drill);
            patiently().until(() -> holdsLease(second));
            drill.awaitEqual();
            assertThat(jobsOf(second, shop.syncName()).get(0)).contains("goes on from the checkpoint");
            assertThat(new JsonClient(second.port())
                            .send("GET", "/syncs", null, "Cookie", cookie)
                            .status())
                    .isEqualTo(200);

            first.wake();
            // It answers 503 until its next heartbeat has reached the store.
            patiently().untilAsserted(() -> assertThat(clusterOf(first)).isEqualTo(clusterOf(second)));
            second.kill();
            forgetThatTheCopyEnded(first);
            drill.insert();

            Drill again = new Drill(new Shop(first, source, target, shop.sourceName(), shop.targetName()));
            again.awaitEqual();
            patiently().until(() -> stateOf(first, "copy").equals("FINISHED"));
            assertThat(target.value("SELECT note FROM copy WHERE id = 1")).isEqualTo("edited");
            assertThat(target.value(
                            "SELECT string_agg(DISTINCT note, ',') FROM written WHERE id = 1 AND note <> 'first'"))
                    .isEqualTo("new");
            patiently().until(() -> busySlots(first) == 1);

            first.stop();
            assertThat(store.value("SELECT count(holder) FROM service_lease")).isEqualTo("0");
        }
    }

    /** A comparison would mend the row, so the table {@code written} keeps each image that is committed. */
    private void freezeWithAnOldRowInHand(Service holder, Drill drill) throws SQLException {
        target.execute("""
                CREATE TABLE written (id numeric, note text);
                CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
                    AS 'BEGIN INSERT INTO written VALUES (NEW.id, NEW.note); RETURN NULL; END';
                CREATE TRIGGER keep AFTER INSERT OR UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION keep()""");
        try (Connection lock = drill.lockTarget()) {
            source.execute("UPDATE orders SET note = 'old' WHERE id = 1");
            closely().until(() -> !target.query("""
                    SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'orders'::regclass
                        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""").isEmpty());
            holder.freeze();
        }
        source.execute("UPDATE orders SET note = 'new' WHERE id = 1");
    }

    /** As if the holder had died just before it saw the end. The copy must not be repeated over the edit. */
    private void forgetThatTheCopyEnded(Service api) {
        long job = Long.parseLong(
                jobsOf(api, "copy").get(0).substring("Job ".length()).substring(16, 32), 16);
        target.execute("UPDATE copy SET note = 'edited' WHERE id = 1");
        store.execute("""
                UPDATE run_progress SET progress_json = progress_json::jsonb || '{"state": "RUNNING", "job": {"number": %d,
                    "revision": 1, "lineage": 1, "submittedAt": "2020-01-01T00:00:00Z", "seen": true, "cancelled": false}}'
                WHERE sync_id = (SELECT id FROM stored_sync WHERE name = 'copy')""".formatted(job));
    }

    private static String signIn(Service api) {
        return api.send("POST", "/session", Map.of("token", api.token().orElseThrow()))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .replaceFirst(";.*", "");
    }

    private static boolean holdsLease(Service api) {
        return api.send("GET", "/actuator/prometheus", null).body().contains("tidemark_lease_held 1.0");
    }

    /** Each instance has a cluster of its own, so this tells which one has answered. */
    private static String clusterOf(Service api) {
        return api.get("/status").at("/cluster/url").asString();
    }

    private static int busySlots(Service api) {
        var cluster = api.get("/status").path("cluster");
        return cluster.path("slots").asInt() - cluster.path("freeSlots").asInt();
    }

    private static String stateOf(Service api, String sync) {
        return api.get("/syncs/" + sync).path("state").asString();
    }

    /** The newest first. */
    private static List<String> jobsOf(Service api, String sync) {
        return api.get("/syncs/" + sync + "/events")
                .valueStream()
                .filter(event -> event.path("code").asString().equals("JOB_STARTED"))
                .map(event -> event.path("message").asString())
                .toList();
    }
}

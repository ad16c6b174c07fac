package dev.tidemark.control.upgrade;

import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.Broker;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import dev.tidemark.testkit.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Restores each release's backup into another directory, and goes on from it with this build. */
@Execution(ExecutionMode.CONCURRENT)
class UpgradeIT {
    private static final List<String> PAUSED =
            List.of("by_id", "by_stamp", "compared", "deleting", "parts", "queried", "loading");
    private static final List<String> POLLED_TABLES =
            List.of("by_id", "by_stamp", "deleting", "part_1", "part_2", "queried", "loading", "running");

    @AutoClose
    private final Service api = Service.prepare("--tidemark.flink.checkpoint-interval=3s");

    private final Database target = Servers.postgres().newDatabase();
    private Database source;
    private @Nullable Feeds feeds;
    private @Nullable LoggedSync logged;

    @ParameterizedTest
    @MethodSource("dev.tidemark.control.upgrade.Release#all")
    void everySyncGoesOnFromItsPosition(Release release) throws IOException, SQLException {
        source = release.newSource();
        List<String> paused = new ArrayList<>(PAUSED);
        if (Files.exists(release.topics())) {
            feeds = new Feeds(release, api, target);
            paused.addAll(Feeds.NAMES);
        }
        if (release.hasSync(LoggedSync.NAME)) {
            logged = LoggedSync.of(release, api, target);
        }
        restore(release);
        changeBothSides();

        api.start();

        JsonMapper.shared().readTree(release.syncs()).forEach(this::assertShownAsBefore);
        assertThat(api.get("/syncs/by_id/verifications").findValuesAsString("state"))
                .containsExactly("FINISHED");
        patiently().until(() -> api.get("/syncs/by_id/lag").path("rowsBehind").asLong(0) == 1);

        api.patch("/syncs/loading", "{\"maxRowsPerSecond\": null}");
        paused.forEach(name -> api.post("/syncs/" + name + "/resume"));

        POLLED_TABLES.forEach(this::assertCaughtUpWithoutLoadingAgain);
        Tables.awaitEqual(source, target, "compared");
        Tables.assertEqual(source, target, "copied");
        assertThat(api.get("/syncs/copied").path("state").asString()).isEqualTo("FINISHED");
        if (feeds != null) {
            feeds.assertOnlyChangesArrive();
        }
        if (logged != null) {
            logged.assertChangesArriveOnResuming();
            paused.add(LoggedSync.NAME);
        }
        paused.forEach(name -> assertThat(newestStart(name)).contains("goes on from the savepoint"));
        assertThat(newestStart("running")).contains("goes on from the checkpoint");
    }

    private void restore(Release release) throws IOException, SQLException {
        source.execute(Files.readString(release.sourceScript()));
        try (Connection writer = target.connect(target.writer());
                Statement statement = writer.createStatement()) {
            statement.execute(Files.readString(release.targetScript()));
        }
        Map<String, String> topicIds = new HashMap<>();
        if (feeds != null) {
            JsonNode recorded = JsonMapper.shared().readTree(release.topics());
            feeds.createTopics()
                    .forEach((topic, id) -> topicIds.put(recorded.get(topic).asString(), id));
        }
        Backup backup = Backup.restore(release, api.dataDir(), topicIds);
        backup.adoptTablesOf(source);
        backup.repoint("source", source.url(), source.reader().username());
        backup.repoint("target", target.url(), target.writer().username());
        if (feeds != null) {
            backup.repoint("bus", Broker.shared().saslUrl(), Broker.ACCOUNT.username());
            backup.assertNoPlanNames(topicIds.keySet());
        }
        if (logged != null) {
            backup.repoint(
                    LoggedSync.NAME,
                    logged.source().url(),
                    logged.source().reader().username());
        }
    }

    private void changeBothSides() {
        for (String table : POLLED_TABLES) {
            source.execute("INSERT INTO %s VALUES (1000, 'new', '2021-01-01')".formatted(table));
            // Only a sync that lost its position would overwrite this.
            target.execute("UPDATE %s SET note = 'marked' WHERE id = 1".formatted(table));
        }
        source.execute(
                ReleaseRecorder.LATE_ROW,
                "UPDATE compared SET note = 'changed' WHERE id = 2",
                "DELETE FROM deleting WHERE id = 2");
        // A sync that ran on after the backup has left its target ahead of it.
        target.execute("INSERT INTO running VALUES (1000, 'an older image', '2021-01-01')");
        if (feeds != null) {
            feeds.changeBothSides();
        }
        if (logged != null) {
            logged.changeSource();
        }
    }

    private void assertShownAsBefore(JsonNode recorded) {
        String path = "/syncs/" + recorded.path("id").asString();
        if (recorded.path("state").asString().equals("RUNNING")) {
            ((ObjectNode) recorded).remove(List.of("state", "error"));
        }
        JsonNode shown = api.get(path);
        assertThat(shown.path("warnings").findValuesAsString("code"))
                .containsAll(((ObjectNode) recorded).remove("warnings").findValuesAsString("code"));
        assertHolds(shown, recorded, recorded.path("name").asString());
        assertThat(api.get(path + "/events")).isNotEmpty();
        assertThat(api.get(path + "/schema").path("tables")).isNotEmpty();
    }

    /** A later release may show more fields. */
    private static void assertHolds(JsonNode shown, JsonNode recorded, String where) {
        if (!recorded.isObject()) {
            assertThat((Object) shown).as(where).isEqualTo(recorded);
        }
        for (Map.Entry<String, JsonNode> field : recorded.properties()) {
            assertHolds(shown.path(field.getKey()), field.getValue(), where + "." + field.getKey());
        }
    }

    private void assertCaughtUpWithoutLoadingAgain(String table) {
        String others = "SELECT id, note FROM %s WHERE id > 1 ORDER BY id".formatted(table);
        patiently()
                .untilAsserted(() -> assertThat(target.query(others)).as(table).isEqualTo(source.query(others)));
        assertThat(target.value("SELECT note FROM %s WHERE id = 1".formatted(table)))
                .as(table)
                .isEqualTo("marked");
    }

    private String newestStart(String sync) {
        return api.get("/syncs/" + sync + "/events")
                .valueStream()
                .filter(event -> event.path("code").asString().equals("JOB_STARTED"))
                .findFirst()
                .orElseThrow()
                .path("message")
                .asString();
    }
}

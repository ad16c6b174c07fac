package dev.tidemark.control.upgrade;

import static dev.tidemark.control.Shop.json;
import static dev.tidemark.testkit.Patience.patiently;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import dev.tidemark.testkit.Tables;
import dev.tidemark.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs a release's jar, and keeps what it wrote for {@link UpgradeIT}. Only {@code scripts/record-release} starts it. */
class ReleaseRecorder {
    /** A transaction that is open at the backup. Its stamp lies among the delivered ones. */
    static final String LATE_ROW = "INSERT INTO by_stamp VALUES (500, 'late', '2020-01-01 10:30:00')";

    private static final String TABLE = """
            CREATE TABLE %1$s (id INT PRIMARY KEY, note VARCHAR(20), at DATETIME NOT NULL, KEY (at)) COLLATE utf8mb4_bin;
            INSERT INTO %1$s SELECT seq, CONCAT('Zoë ', seq), '2020-01-01' + INTERVAL seq HOUR FROM seq_1_to_%2$d;
            """;

    private static final Map<String, String> SYNCS = new TreeMap<>(Map.of(
            "by_id", "{source: {table: 'by_id', offsetColumn: 'id'}}",
            "by_stamp", "{source: {table: 'by_stamp', offsetColumn: 'at', timeZone: 'UTC'}}",
            "compared", "{source: {table: 'compared', mode: 'compare'}, compareEvery: '2s'}",
            "deleting", "{source: {table: 'deleting'}, deletes: 'delete', deletesEvery: '2s'}",
            "parts", "{source: {tablePattern: 'part_.'}}",
            "queried",
                    "{source: {query: 'SELECT * FROM queried', key: ['id'], offsetColumn: 'id'}, target: {table: 'queried'}}",
            "loading", "{source: {table: 'loading'}, batchRows: 10, splitRows: 50, maxRowsPerSecond: 10}",
            "copied", "{source: {table: 'copied', mode: 'once'}}",
            "running", "{source: {table: 'running'}}"));

    private static final List<String> SMALL_TABLES =
            List.of("by_id", "by_stamp", "compared", "deleting", "part_1", "part_2", "queried", "copied", "running");

    private final Release release = new Release(System.getProperty("tidemark.release.version"));
    private final Service api = Service.startJar(
            Path.of(System.getProperty("tidemark.release.jar")), "--tidemark.flink.checkpoint-interval=1s");
    private final Database source = release.newSource();
    private final Database target = Servers.postgres().newDatabase();
    private final Feeds feeds = new Feeds(release, api, target);

    @Test
    void recordsEachKindOfSync() throws IOException, SQLException {
        String script =
                SMALL_TABLES.stream().map(table -> TABLE.formatted(table, 20)).collect(joining())
                        + TABLE.formatted("loading", 200);
        source.execute(script);
        api.addConnection("source", source, source.reader());
        api.addConnection("target", target, target.writer());
        Map<String, String> topicIds = feeds.createTopics();

        try (Connection open = source.connect();
                Statement statement = open.createStatement()) {
            open.setAutoCommit(false);
            statement.execute(LATE_ROW);
            bringSyncsAbout();
        }
        String syncs = api.get("/syncs").toPrettyString();
        String document = api.send("GET", "/v3/api-docs.yaml", null).body();
        api.stop();

        Files.createDirectories(release.data().getParent());
        Files.writeString(release.sourceScript(), script);
        Files.writeString(release.targetScript(), dumpOfTarget());
        Files.writeString(release.syncs(), syncs + "\n");
        Files.writeString(release.apiDocument(), document);
        Files.writeString(
                release.topics(), JsonMapper.shared().valueToTree(topicIds).toPrettyString() + "\n");
        backUp();
    }

    private void bringSyncsAbout() {
        SYNCS.keySet().stream().filter(name -> !name.equals("loading")).forEach(this::register);
        feeds.register();
        LoggedSync.of(release, api, target).register();
        pause(LoggedSync.NAME);
        SMALL_TABLES.forEach(table -> Tables.awaitEqual(source, target, table));
        for (String name : List.of("by_id", "deleting", "queried", "running")) {
            awaitAnswer(
                    name + "/lag", lag -> lag.path("settledOffset").asString("").equals("20"));
        }
        api.post("/syncs/by_id/verifications");
        awaitAnswer("by_id", sync -> sync.path("lastEqualAt").isString());
        List.of("by_id", "by_stamp", "compared", "deleting", "parts", "queried").forEach(this::pause);
        Feeds.NAMES.forEach(this::pause);
        awaitAnswer("copied", sync -> sync.path("state").asString().equals("FINISHED"));
        awaitAnswer(
                "running/lag",
                lag -> lag.path("checkpointedOffset").asString("").equals("20"));

        register("loading");
        patiently().ignoreExceptions().until(() -> rowsLoaded() >= 60);
        pause("loading");
        assertThat(rowsLoaded()).isLessThan(200);
    }

    private int rowsLoaded() {
        return Integer.parseInt(target.value("SELECT count(*) FROM loading"));
    }

    private void register(String name) {
        ObjectNode sync = json(SYNCS.get(name))
                .put("name", name)
                .put("parallelism", 1)
                .put("settleTime", "1s")
                .put("repairEvery", "off");
        sync.withObject("source").put("connection", "source");
        sync.withObject("target").put("connection", "target");
        api.post("/syncs", sync);
    }

    private void pause(String name) {
        awaitAnswer(name, sync -> sync.path("state").asString().equals("RUNNING"));
        api.post("/syncs/" + name + "/pause");
        awaitAnswer(name, sync -> sync.path("state").asString().equals("PAUSED"));
        assertThat(api.get("/syncs/" + name + "/events").findValuesAsString("code"))
                .doesNotContain("JOB_CANCELLED");
    }

    private void awaitAnswer(String path, Predicate<JsonNode> condition) {
        patiently().until(() -> api.get("/syncs/" + path), condition);
    }

    private String dumpOfTarget() {
        String dump = Tools.run(
                List.of(
                        Tools.psql().resolveSibling("pg_dump").toString(),
                        "--rows-per-insert=1000",
                        "--no-owner",
                        "--no-privileges",
                        "--dbname=" + target.url().replace("jdbc:", "")),
                Map.of(
                        "PGUSER", target.writer().username(),
                        "PGPASSWORD", target.writer().password()));
        return dump.lines()
                .filter(line -> !line.matches("|--.*|\\\\.*|SET .*|SELECT .*"))
                .collect(joining("\n", "", "\n"));
    }

    private void backUp() {
        List<String> arguments = new ArrayList<>(List.of("--create", "--no-manifest", "--file=" + release.data()));
        for (String kept : List.of("store.mv.db", "secret.key", "state")) {
            arguments.addAll(List.of("-C", api.dataDir().toString(), kept));
        }
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, arguments.toArray(String[]::new)))
                .isZero();
    }
}

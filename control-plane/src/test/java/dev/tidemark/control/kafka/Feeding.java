package dev.tidemark.control.kafka;

import static dev.tidemark.testkit.Patience.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.testkit.Broker;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A sync from a database of its own into a topic of the same name. Closing deletes the sync. */
record Feeding(Service api, Broker broker, Database source, String sourceName, String targetName)
        implements AutoCloseable {
    static final String DELETES = "deletes: 'delete', deletesEvery: '1s'";
    static final String ORDERS = """
            CREATE TABLE t (
              id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY,
              note MEDIUMTEXT,
              updated_at DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
              KEY (updated_at))""";

    private static final JsonMapper JSON = new JsonMapper();

    static Feeding of(String... sql) {
        return of(Service.shared(), sql);
    }

    static Feeding of(Service api, String... sql) {
        Database source = Servers.mysql().newDatabase();
        source.execute(sql);
        String withLogin =
                api.addConnection(source.name() + "-sasl", Broker.shared().saslUrl(), Broker.ACCOUNT);
        return new Feeding(api, Broker.shared(), source, api.addSource(source), withLogin);
    }

    /** A query for the numbers {@code i} from 1 up, to at most 100,000. */
    static String numbers(int count) {
        return "(WITH RECURSIVE d(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM d WHERE n < 319) SELECT a.n * 320 + b.n + 1 AS i FROM d a, d b HAVING i <= %d ORDER BY i) numbers"
                .formatted(count);
    }

    static String header(ConsumerRecord<String, String> record, String name) {
        return new String(record.headers().lastHeader("tidemark." + name).value(), UTF_8);
    }

    static long version(ConsumerRecord<String, String> record) {
        return Long.parseLong(header(record, "version"));
    }

    static String field(String json, String name) {
        return JSON.readTree(json).path(name).asString();
    }

    String topic() {
        return source.name();
    }

    String path() {
        return "/syncs/" + source.name();
    }

    /** For table {@code t}, with {@code fields} merged over it. */
    ObjectNode definition(String fields) {
        ObjectNode least = Shop.json(
                "{name: '%s', pollInterval: '200ms', source: {connection: '%s', table: 't'}, target: {connection: '%s', topic: '%s'}}"
                        .formatted(source.name(), sourceName, targetName, topic()));
        return JSON.updateValue(least, Shop.json(fields));
    }

    JsonNode register(String fields) {
        return api.post("/syncs", definition(fields));
    }

    List<ConsumerRecord<String, String>> records() {
        return records(topic());
    }

    List<ConsumerRecord<String, String>> records(String topic) {
        return broker.topics().contains(topic) ? broker.records(topic) : List.of();
    }

    List<ConsumerRecord<String, String>> awaitRecords(int atLeast) {
        return slowly().until(this::records, records -> records.size() >= atLeast);
    }

    /** Until the newest record of each key gives the {@code id} and {@code note} of the query's rows. */
    void awaitNotes(String query) {
        slowly().untilAsserted(() -> {
            Map<String, String> held = new HashMap<>();
            records().stream()
                    .sorted(Comparator.comparingLong(Feeding::version))
                    .forEach(record -> held.compute(
                            field(record.key(), "id"),
                            (id, before) -> record.value() == null ? null : field(record.value(), "note")));
            Map<String, String> wanted = new HashMap<>();
            source.query(query).forEach(row -> wanted.put(row.get(0), row.get(1)));
            assertThat(held.equals(wanted))
                    .as(() -> "%d rows for %d: %s".formatted(held.size(), wanted.size(), api.get(path())))
                    .isTrue();
        });
    }

    void awaitEqual() {
        awaitNotes("SELECT id, note FROM t");
    }

    /** Gives the sync. */
    JsonNode awaitState(String state) {
        patiently().untilAsserted(() -> {
            JsonNode sync = api.get(path());
            assertThat(sync.path("state").asString()).as(sync.toString()).isEqualTo(state);
        });
        return api.get(path());
    }

    /** Gives its message. */
    String awaitWarning(String code) {
        return patiently()
                .until(
                        () -> api.get(path())
                                .path("warnings")
                                .valueStream()
                                .filter(warning ->
                                        warning.path("code").asString().equals(code))
                                .map(warning -> warning.path("message").asString())
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    JsonNode lag() {
        return api.get(path() + "/lag");
    }

    void pause() {
        api.post(path() + "/pause");
        awaitState("PAUSED");
    }

    void resume() {
        api.post(path() + "/resume");
    }

    void reload() {
        api.put(path() + "/offset", Map.of("offset", "earliest"));
    }

    @Override
    public void close() {
        api.send("DELETE", path(), null);
    }

    /** Each look reads the whole topic. */
    private static ConditionFactory slowly() {
        return patiently().pollInterval(Duration.ofMillis(500));
    }
}

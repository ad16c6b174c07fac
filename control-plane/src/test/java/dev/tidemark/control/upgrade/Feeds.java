package dev.tidemark.control.upgrade;

import static dev.tidemark.control.Shop.json;
import static dev.tidemark.testkit.Patience.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.connector.kafka.client.KafkaClients;
import dev.tidemark.testkit.Broker;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Lake;
import dev.tidemark.testkit.Service;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.core.ConditionTimeoutException;

/**
 * A release's syncs into Kafka, out of it and into files. What they had sent is not kept, so after a restore their
 * topics and folders hold only what is new, unless a sync has lost its position.
 */
record Feeds(Release release, Service api, Database target) {
    static final List<String> NAMES =
            List.of("to_topic", "exactly_once", "compared_topic", "from_topic", "to_jsonl", "to_parquet");

    private static final List<String> TOPICS = List.of("to_topic", "exactly_once", "compared_topic", "from_topic");

    private static final String DEFINITIONS = """
            {to_topic: {source: {connection: 'source', table: 'deleting'}, deletes: 'delete', deletesEvery: '2s',
                        target: {connection: 'bus', topic: '%1$sto_topic', allowExpiry: true}},
             exactly_once: {source: {connection: 'source', table: 'by_stamp', offsetColumn: 'at', timeZone: 'UTC'},
                            target: {connection: 'bus', topic: '%1$sexactly_once', format: 'debezium',
                                     delivery: 'exactly-once', allowExpiry: true}},
             compared_topic: {source: {connection: 'source', table: 'compared', mode: 'compare'}, compareEvery: '2s',
                              target: {connection: 'bus', topic: '%1$scompared_topic', allowExpiry: true}},
             from_topic: {source: {connection: 'bus', topic: '%1$sfrom_topic', key: ['id'],
                                   columnTypes: {id: 'int', note: 'varchar(20)'}},
                          target: {connection: 'target', table: 'from_topic'}},
             to_jsonl: {source: {connection: 'source', table: 'by_id', offsetColumn: 'id'},
                        target: {connection: 'lake', path: 'to_jsonl', rollEvery: '1s'}},
             to_parquet: {source: {connection: 'source', table: 'by_stamp', offsetColumn: 'at', timeZone: 'UTC'},
                          target: {connection: 'lake', path: 'to_parquet', format: 'parquet', rollEvery: '1s'}}}""";

    /** Makes the topics, with the records that were there to read at the backup. Gives their ids by name. */
    Map<String, String> createTopics() {
        List<String> topics = TOPICS.stream().map(this::topic).toList();
        topics.forEach(topic -> Broker.shared().createTopic(topic, 1, Map.of()));
        send(1, "first", 10);
        send(2, "second", 10);
        send(3, null, 10);
        return KafkaClients.await(Broker.shared().admin().describeTopics(topics).allTopicNames()).values().stream()
                .collect(toMap(TopicDescription::name, topic -> topic.topicId().toString(), (a, b) -> a, TreeMap::new));
    }

    /** Returns once all is delivered. */
    void register() {
        api.addConnection("bus", Broker.shared().saslUrl(), Broker.ACCOUNT);
        api.post("/connections", Map.of("name", "lake", "url", "file:lake"));
        for (String name : NAMES) {
            api.post(
                    "/syncs",
                    json(DEFINITIONS.formatted(topic("")))
                            .withObject(name)
                            .put("name", name)
                            .put("parallelism", 1)
                            .put("settleTime", "1s"));
        }
        Stream.of("to_topic", "exactly_once", "compared_topic")
                .forEach(name -> patiently().until(() -> keysIn(name).size() == 20));
        Stream.of("to_jsonl", "to_parquet")
                .forEach(name -> patiently().until(() -> idsIn(name).size() == 20));
        patiently()
                .until(() -> api.get("/syncs/from_topic/lag")
                        .path("offset")
                        .asString("")
                        .equals("2"));
    }

    void changeBothSides() {
        // Only a sync that lost its offsets would overwrite this, and only one that lost its versions takes the stale.
        target.execute("UPDATE from_topic SET note = 'marked' WHERE id = 1");
        send(2, "stale", 9);
        send(3, "stale", 9);
        send(4, "new", 1);
    }

    void assertOnlyChangesArrive() {
        awaitExactly("to_topic", this::keysIn, "{\"id\":1000}", "tombstone {\"id\":2}");
        awaitExactly("exactly_once", this::keysIn, "{\"id\":500}", "{\"id\":1000}");
        awaitExactly("compared_topic", this::keysIn, "{\"id\":2}");
        awaitExactly("to_jsonl", this::idsIn, "1000");
        awaitExactly("to_parquet", this::idsIn, "500", "1000");
        awaitExactly(
                "from_topic",
                table -> target.query("SELECT id || note FROM " + table).stream()
                        .map(row -> row.get(0))
                        .toList(),
                "1marked",
                "2second",
                "4new");
    }

    private void awaitExactly(String sync, Function<String, List<String>> found, String... wanted) {
        try {
            patiently().untilAsserted(() -> assertThat(found.apply(sync)).containsExactlyInAnyOrder(wanted));
        } catch (ConditionTimeoutException stuck) {
            String path = "/syncs/" + sync;
            throw new AssertionError(
                    "%s%n%s%n%s".formatted(api.get(path), api.get(path + "/lag"), api.get(path + "/events")), stuck);
        }
    }

    private List<String> keysIn(String sync) {
        return Broker.shared().records(topic(sync)).stream()
                .map(record -> (record.value() == null ? "tombstone " : "") + record.key())
                .toList();
    }

    private List<String> idsIn(String sync) {
        return new Lake(api.dataDir().resolve("files/lake/" + sync))
                .images().stream().map(image -> image.get("id")).toList();
    }

    /** @param note null for a tombstone */
    private void send(int id, String note, long version) {
        var record = new ProducerRecord<>(
                topic("from_topic"),
                "{\"id\": %d}".formatted(id),
                note == null ? null : "{\"id\": %d, \"note\": \"%s\"}".formatted(id, note));
        record.headers().add("tidemark.version", String.valueOf(version).getBytes(UTF_8));
        try (var producer = Broker.shared().producer()) {
            KafkaClients.await(producer.send(record));
        }
    }

    private String topic(String sync) {
        return "release-" + release + "." + sync;
    }
}

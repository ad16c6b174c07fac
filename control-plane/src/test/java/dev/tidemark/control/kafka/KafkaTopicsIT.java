package dev.tidemark.control.kafka;

import static dev.tidemark.control.Problems.assertProblem;
import static dev.tidemark.control.kafka.Feeding.DELETES;
import static dev.tidemark.control.kafka.Feeding.ORDERS;
import static dev.tidemark.control.kafka.Feeding.field;
import static dev.tidemark.control.kafka.Feeding.numbers;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.testkit.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

@Execution(ExecutionMode.CONCURRENT)
class KafkaTopicsIT {
    @Test
    void aTopicThatDropsOldRecordsIsRefusedUnlessThatIsWanted() {
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t (note) VALUES ('a')")) {
            sync.broker().createTopic(sync.topic(), 1, Map.of());
            for (String route : List.of("/syncs", "/syncs/preview")) {
                assertProblem(
                        sync.api().send("POST", route, sync.definition("{}")),
                        422,
                        "target.topic",
                        "retention.ms=604800000");
            }

            sync.register("{target: {allowExpiry: true}}");
            sync.awaitEqual();

            // So it is with a sync that wrote to the topic before the topic or the rule changed.
            assertThat(Shop.warningCodes(sync.api().put(sync.path(), sync.definition("{}"))))
                    .containsOnlyOnce("TOPIC_EXPIRES_ROWS");
            String other = "{target: {topic: '%s'}}".formatted(sync.broker().newTopic(1));
            assertProblem(
                    sync.api().send("PATCH", sync.path() + "?reload=true", Shop.json(other)),
                    422,
                    "target.topic",
                    "cleanup.policy=delete");
        }
    }

    @Test
    void addedPartitionsAreUsedAndWarnedOfUntilTheTopicIsRebuilt() {
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t (note) SELECT 'old' FROM " + numbers(50))) {
            sync.register("{target: {partitions: 1}}");
            sync.awaitEqual();
            sync.broker().grow(sync.topic(), 3);

            assertThat(sync.awaitWarning("PARTITIONS_ADDED"))
                    .contains("from 1 to 3", "keys have moved", "compacted", "rebuild", "cleanup.policy=compact");
            patiently().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                sync.source().execute("UPDATE t SET note = UUID()");
                assertThat(sync.records()).extracting(ConsumerRecord::partition).contains(0, 1, 2);
            });
            sync.awaitEqual();
            assertThat(sync.api().get(sync.path() + "/events").findValuesAsString("code"))
                    .containsOnlyOnce("JOB_STARTED");

            sync.pause();
            sync.broker().deleteTopic(sync.topic());
            sync.resume();
            assertThat(sync.awaitState("FAILED").at("/error/code").asString()).isEqualTo("TARGET_TOPIC_MISSING");
            sync.reload();
            sync.resume();
            sync.awaitEqual();
            patiently()
                    .untilAsserted(() -> assertThat(Shop.warningCodes(sync.api().get(sync.path())))
                            .doesNotContain("PARTITIONS_ADDED", "TOPIC_DELETED"));
        }
    }

    @Test
    void aRecordThatIsTooLargeFailsTheSyncByItsKeyUntilTheTopicTakesIt() throws Exception {
        try (Feeding sync =
                Feeding.of(ORDERS, "INSERT INTO t (note) VALUES ('small'), (REPEAT('x', 2000000)), ('small')")) {
            sync.register("{}");
            JsonNode error = sync.awaitState("FAILED").path("error");
            assertThat(error.path("code").asString()).isEqualTo("TARGET_VALUE_TOO_LARGE");
            assertThat(error.path("message").asString()).contains("{\"id\":2}");

            var raise = new AlterConfigOp(new ConfigEntry("max.message.bytes", "3000000"), AlterConfigOp.OpType.SET);
            sync.broker()
                    .admin()
                    .incrementalAlterConfigs(
                            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, sync.topic()), List.of(raise)))
                    .all()
                    .get();
            sync.resume();
            sync.awaitEqual();
        }
    }

    @Test
    void manyTablesGetATopicEach() {
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t (note) VALUES ('a')", "CREATE TABLE keyless (n INT)")) {
            sync.register(
                    "{%s, source: {table: null, tablePattern: '.*', discoveryInterval: '1s'}, target: {topic: '{database}.{table}', originColumns: true}}"
                            .formatted(DELETES));
            assertThat(sync.awaitWarning("TABLES_SKIPPED")).contains("keyless");
            sync.source().execute("CREATE TABLE `new one` LIKE t", "INSERT INTO `new one` (note) VALUES ('b')");

            String topic = sync.topic() + ".new_20one";
            var row = patiently()
                    .until(() -> sync.records(topic), records -> records.size() == 1)
                    .get(0);
            assertThat(field(row.key(), "_origin_table")).isEqualTo("new one");
            sync.source().execute("DELETE FROM `new one`");
            var tombstone = patiently()
                    .until(() -> sync.records(topic), records -> records.size() == 2)
                    .get(1);
            assertThat(tombstone.key()).isEqualTo(row.key());
            assertThat(sync.records(sync.topic() + ".t"))
                    .extracting(record -> field(record.value(), "note"))
                    .containsExactly("a");
        }
    }

    @Test
    void whatKafkaCannotDoIsRefusedByName() {
        try (Feeding sync = Feeding.of(ORDERS, "CREATE TABLE keyless (n INT)")) {
            Map.of(
                            "{target: {table: 't'}}", "target.table",
                            "{target: {topic: 'a b'}}", "target.topic",
                            "{target: {topic: '__consumer_offsets'}}", "target.topic",
                            "{target: {format: 'parquet'}}", "target.format",
                            "{target: {rollSize: '1 mb'}}", "target.rollSize",
                            "{target: {replicationFactor: 3}}", "target.replicationFactor",
                            "{deletes: 'mark'}", "deletes",
                            "{source: {table: 'keyless'}}", "source.key")
                    .forEach((fields, field) -> {
                        Reply reply = sync.api().send("POST", "/syncs", sync.definition(fields));
                        assertThat(reply.status() + " "
                                        + reply.json().path("field").asString())
                                .as(reply.body())
                                .isEqualTo("422 " + field);
                    });

            sync.register("{source: {mode: 'once'}}");
            assertThat(sync.api()
                            .send("POST", sync.path() + "/verifications", Map.of())
                            .body())
                    .contains("not available");
            assertThat(sync.api()
                            .send("PATCH", sync.path(), Shop.json("{target: {format: 'debezium'}}"))
                            .status())
                    .isEqualTo(409);
            sync.awaitState("FINISHED");
            assertThat(sync.broker().topics()).contains(sync.topic());
        }
    }
}

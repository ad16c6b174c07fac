package dev.tidemark.control.kafka;

import static dev.tidemark.control.kafka.Feeding.DELETES;
import static dev.tidemark.control.kafka.Feeding.ORDERS;
import static dev.tidemark.control.kafka.Feeding.field;
import static dev.tidemark.control.kafka.Feeding.header;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

@Execution(ExecutionMode.CONCURRENT)
class KafkaRecordsIT {
    @Test
    void aRowIsAKeyedRecordInATopicThatIsCreated() throws Exception {
        try (Feeding sync =
                Feeding.of(ORDERS, "INSERT INTO t VALUES (18446744073709551615, 'first', '2020-01-02 03:04:05.678')")) {
            String fields = "{%s, target: {partitions: 3}}".formatted(DELETES);
            assertThat(sync.api()
                            .post("/syncs/preview", sync.definition(fields))
                            .at("/tables/0/targetExists")
                            .asBoolean())
                    .isFalse();
            assertThat(sync.broker().topics()).doesNotContain(sync.topic());

            JsonNode chosen = sync.register(fields);
            assertThat(sync.broker().topics())
                    .as("for a consumer that comes before the job")
                    .contains(sync.topic());
            assertThat(Stream.of("/target/format", "/target/delivery", "/repairEvery")
                            .map(at -> chosen.at(at).asString()))
                    .containsExactly("json", "at-least-once", "auto");
            var row = sync.awaitRecords(1).get(0);
            assertThat(row.key()).isEqualTo("{\"id\":18446744073709551615}");
            assertThat(row.value())
                    .isEqualTo(
                            "{\"id\":18446744073709551615,\"note\":\"first\",\"updated_at\":\"2020-01-02 03:04:05.678\"}");
            assertThat(header(row, "origin")).isEqualTo(sync.source().name() + ".t");
            patiently()
                    .untilAsserted(() ->
                            assertThat(sync.lag().path("offset").asString()).isEqualTo(header(row, "offset")));
            assertThat(sync.broker()
                            .admin()
                            .describeTopics(List.of(sync.topic()))
                            .allTopicNames()
                            .get()
                            .values())
                    .singleElement()
                    .satisfies(topic -> assertThat(topic.partitions()).hasSize(3));

            sync.source().execute("DELETE FROM t");
            var tombstone = sync.awaitRecords(2).get(1);
            assertThat(tombstone.key()).isEqualTo(row.key());
            assertThat(tombstone.value()).isNull();
            assertThat(header(tombstone, "origin")).isEqualTo(header(row, "origin"));
            // The emptied table has no offset left, if polling has noticed that first.
            assertThat(header(tombstone, "offset")).isIn(header(row, "offset"), "");
            assertThat(Feeding.version(tombstone)).isGreaterThan(Feeding.version(row));

            // No poll finds a row that is put back with so old a stamp.
            sync.source().execute("INSERT INTO t VALUES (18446744073709551615, 'restored', '2010-01-01')");
            assertThat(field(sync.awaitRecords(3).get(2).value(), "note")).isEqualTo("restored");
        }
    }

    @Test
    void everyTypeKeepsItsValueAndATombstoneItsKey() {
        try (Feeding sync = Feeding.of("""
                CREATE TABLE t (
                  d DECIMAL(65, 30), f FLOAT, b BIT(9), e ENUM('a', 'ü'), at TIMESTAMP(6), bin VARBINARY(4), name VARCHAR(9) CHARSET latin1,
                  flag BIT(1), tiny TINYINT(1), big BIGINT, dbl DOUBLE, day DATE, zero DATETIME, span TIME(1), y YEAR,
                  s SET('x', 'y'), txt TEXT, doc JSON, spot POINT, nothing INT,
                  PRIMARY KEY (d, f, b, e, at, bin, name))""", "SET sql_mode = '', time_zone = '+00:00'", """
                INSERT INTO t VALUES (
                  12345678901234567890123456789012345.000000000000000000000000000001, 16777215, 257, 'ü', '2038-01-19 03:14:07.000001', X'00FF', 'é',
                  1, 7, -9223372036854775808, 1e23, '9999-12-31', '0000-00-00', '-838:59:58.5', 2155,
                  'x,y', 'a"\\n😀', '{"k": null}', POINT(1, 2), NULL)""")) {
            sync.register("{deletes: 'delete', compareEvery: '1s'}");

            String key = """
                    {"d":12345678901234567890123456789012345.000000000000000000000000000001,"f":16777215,"b":257,"e":"ü",\
                    "at":"2038-01-19 03:14:07.000001Z","bin":"AP8=","name":"é\"""";
            var row = sync.awaitRecords(1).get(0);
            assertThat(row.key()).isEqualTo(key + "}");
            assertThat(row.value()).isEqualTo(key + """
                    ,"flag":true,"tiny":7,"big":-9223372036854775808,"dbl":1e23,"day":"9999-12-31","zero":null,"span":"-838:59:58.5","y":2155,\
                    "s":"x,y","txt":"a\\"\\n😀","doc":"{\\"k\\": null}","spot":"AAAAAAEBAAAAAAAAAAAA8D8AAAAAAAAAQA==","nothing":null}""");
            assertThat(sync.awaitWarning("ZERO_DATE")).contains("zero");

            sync.source().execute("SET sql_mode = ''", "UPDATE t SET tiny = 8");
            assertThat(field(sync.awaitRecords(2).get(1).value(), "tiny")).isEqualTo("8");
            sync.source().execute("DELETE FROM t");
            assertThat(sync.awaitRecords(3))
                    .extracting(ConsumerRecord::key)
                    .containsExactly(row.key(), row.key(), row.key());
        }
    }

    @Test
    void valuesFollowASchemaChangeAndAnOffsetThatIsNotCopiedIsTheSyncs() {
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t VALUES (1, 'a', '2020-01-01')")) {
            sync.register("{source: {columns: ['id', 'note']}}");
            assertThat(header(sync.awaitRecords(1).get(0), "offset")).startsWith("2020-01-01 00:00:00");
            sync.api().patch(sync.path() + "?reload=true", Shop.json("{source: {columns: null}}"));
            sync.awaitRecords(2);

            sync.source().execute("ALTER TABLE t ADD added INT", "INSERT INTO t (note, added) VALUES ('b', 7)");
            sync.awaitEqual();
            assertThat(sync.records())
                    .filteredOn(record -> record.key().equals("{\"id\":2}"))
                    .extracting(record -> field(record.value(), "added"))
                    .containsOnly("7");

            sync.source().execute("ALTER TABLE t MODIFY id DECIMAL(22, 2) NOT NULL");
            assertThat(sync.awaitState("FAILED").path("error").toString())
                    .contains("SCHEMA_CHANGE_REFUSED", "key column id", "rebuild");
            sync.broker().deleteTopic(sync.topic());
            sync.reload();
            assertThat(sync.awaitRecords(2))
                    .extracting(ConsumerRecord::key)
                    .containsExactlyInAnyOrder("{\"id\":1.00}", "{\"id\":2.00}");
        }
    }
}

package dev.tidemark.control.kafka;

import static dev.tidemark.control.kafka.Feeding.DELETES;
import static dev.tidemark.control.kafka.Feeding.ORDERS;
import static dev.tidemark.control.kafka.Feeding.field;
import static dev.tidemark.control.kafka.Feeding.numbers;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class KafkaChangesIT {
    @Test
    void lookingAgainSendsOnlyWhatChangedAlsoAfterARestore() {
        int rows = 25_000;
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t SELECT i, 'tie', '2020-01-01' FROM " + numbers(rows))) {
            sync.register("{}");
            sync.awaitRecords(rows);
            sync.source().execute("UPDATE t SET note = 'same stamp', updated_at = updated_at WHERE id = 5");
            sync.awaitRecords(rows + 1);
            sync.pause();
            sync.source()
                    .execute(
                            "UPDATE t SET note = 'in the pause', updated_at = updated_at WHERE id = 5",
                            "UPDATE t SET note = 'new stamp' WHERE id = 6");
            sync.api().patch(sync.path(), Map.of("parallelism", 3));
            sync.resume();
            sync.awaitEqual();
            sync.pause();

            var records = sync.records();
            assertThat(records.size()).isEqualTo(rows + 3);
            var images = records.stream()
                    .filter(record -> record.key().equals("{\"id\":5}"))
                    .toList();
            assertThat(images)
                    .extracting(record -> field(record.value(), "note"))
                    .containsExactly("tie", "same stamp", "in the pause");
            assertThat(images).extracting(Feeding::version).isSorted().doesNotHaveDuplicates();
        }
    }

    @Test
    void modeCompareSendsWhatDiffersAndHoldsBackMassDeletes() {
        try (Feeding sync = Feeding.of(
                "CREATE TABLE t (id VARCHAR(9) PRIMARY KEY, note TEXT)",
                "INSERT INTO t SELECT CONCAT('k', i), i FROM " + numbers(1200))) {
            sync.register("{deletes: 'delete', compareEvery: '1s', splitRows: 300}");
            sync.awaitEqual();
            sync.source()
                    .execute(
                            "UPDATE t SET note = 'changed' WHERE id = 'k1'; DELETE FROM t WHERE id = 'k2'; INSERT INTO t VALUES ('new', ''); UPDATE t SET id = 'K3' WHERE id = 'k3'");
            sync.awaitEqual();

            sync.source().execute("DELETE FROM t WHERE id > 'k2'");
            sync.awaitWarning("DELETES_HELD");
            assertThat(sync.records().size()).isEqualTo(1200 + 5);
            sync.api().post(sync.path() + "/deletes/confirm");
            sync.awaitEqual();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "exactly-once"})
    void withNoSettingEachChangeThatPollingCannotSeeIsSentOnce(String delivery) {
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t (note) VALUES ('a'), ('b'), ('c')")) {
            sync.register("{target: {delivery: '%s'}}".formatted(delivery));
            sync.awaitEqual();
            sync.source()
                    .execute(
                            "DELETE FROM t WHERE id = 1; UPDATE t SET note = 'unseen', updated_at = updated_at WHERE id = 2");

            String asOf =
                    sync.api().post(sync.path() + "/catch-up").path("equalAsOf").asString();
            patiently()
                    .ignoreExceptions()
                    .until(() -> !Instant.parse(sync.lag().path("equalAsOf").asString())
                            .isBefore(Instant.parse(asOf)));

            assertThat(sync.records().stream()
                            .map(record -> record.value() == null ? "gone" : field(record.value(), "note")))
                    .containsExactlyInAnyOrder("a", "b", "c", "unseen", "gone");
        }
    }

    @Test
    void deletesAreSeenWhenTurnedOnLaterAndAcrossAReload() {
        try (Feeding sync = Feeding.of(ORDERS, "INSERT INTO t (note) VALUES ('a'), ('b'), ('c')")) {
            sync.register("{deletes: 'ignore', repairEvery: 'off'}");
            sync.awaitEqual();
            sync.api().patch(sync.path(), Shop.json("{%s}".formatted(DELETES)));
            patiently()
                    .until(() -> sync.api()
                            .get(sync.path() + "/verifications")
                            .findValuesAsString("state")
                            .contains("FINISHED"));
            sync.pause();
            sync.source().execute("DELETE FROM t WHERE id = 2");
            sync.reload();
            sync.resume();

            sync.awaitEqual();
            // The tombstone may come before the rows that are loaded again.
            assertThat(sync.awaitRecords(3 + 1 + 2).stream()
                            .filter(record -> record.key().equals("{\"id\":1}"))
                            .map(Feeding::version)
                            .toList())
                    .hasSize(2)
                    .isSorted()
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aRowThatMovesBetweenMergedTablesIsNotDeleted() {
        try (Feeding sync = Feeding.of(
                ORDERS,
                "CREATE TABLE t2 LIKE t",
                "INSERT INTO t (id, note) VALUES (1, 'moves'), (2, 'goes')",
                "INSERT INTO t2 (id, note) VALUES (3, 'stays')")) {
            sync.register("{%s, source: {table: null, tablePattern: 't2?'}}".formatted(DELETES));
            sync.awaitRecords(3);
            sync.source().execute("BEGIN; DELETE FROM t; INSERT INTO t2 (id, note) VALUES (1, 'moved'); COMMIT");

            sync.awaitNotes("SELECT id, note FROM t2");
            assertThat(sync.records())
                    .filteredOn(record -> record.value() == null)
                    .extracting(ConsumerRecord::key)
                    .containsExactly("{\"id\":2}");
        }
    }
}

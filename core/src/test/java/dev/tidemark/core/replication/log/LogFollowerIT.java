package dev.tidemark.core.replication.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Tls;
import dev.tidemark.core.model.offset.LogPosition;
import dev.tidemark.core.model.offset.LogState;
import dev.tidemark.core.model.plan.ReadLimits;
import dev.tidemark.core.source.LogReader;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceTable;
import dev.tidemark.testkit.Account;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Patience;
import dev.tidemark.testkit.SelfSigned;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Tools;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class LogFollowerIT {

    /** Tests share a log, and one row of 20 MB in it would fill the small heap of another test's reader. */
    private static final String LARGE_ROWS = "large rows";

    private static final String TABLE = "CREATE TABLE t (doc JSON, body LONGBLOB, id INT PRIMARY KEY, v INT)";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MYSQL   | binlog_row_image = 'MINIMAL'
            MYSQL   | binlog_transaction_compression = ON
            MYSQL   | binlog_row_value_options = 'PARTIAL_JSON'
            MYSQL   | gtid_next = 'AUTOMATIC:tagged'
            MARIADB | binlog_row_image = 'MINIMAL'""")
    void namesTheRowsWhateverTheWriterHasSet(Engine engine, String setting) throws SQLException {
        Database database = withTable(Servers.withLog(engine));
        database.execute("INSERT INTO t SELECT JSON_OBJECT('a', 1, 'b', REPEAT('x', 500)), '', i, 0 FROM "
                + SourceTable.numbers() + " WHERE i < 4");
        try (LogRig rig = new LogRig(database)) {
            ChangedKeys t = rig.follow("t");
            database.execute(
                    "SET " + setting,
                    "UPDATE t SET doc = JSON_SET(doc, '$.a', 2), v = 1 WHERE id < 2",
                    "UPDATE t SET id = 12 WHERE id = 2",
                    "BEGIN; DELETE FROM t WHERE id = 3; INSERT INTO t (id) VALUES (4); COMMIT",
                    "BEGIN; INSERT INTO t (id) VALUES (5); ROLLBACK");
            assertThat(rig.changes(t))
                    .containsExactly("0 UPDATE", "1 UPDATE", "12 INSERT", "2 DELETE", "3 DELETE", "4 INSERT");

            database.execute("SET " + setting, "INSERT INTO t (id) VALUES (6)");
            try (LogRig restored = new LogRig(database)) {
                assertThat(restored.changes(restored.follow("t", rig.state()))).containsExactly("6 INSERT");
                assertThat(restored.state().gapAt()).isNull();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void aPreparedTransactionComesAtItsCommitAlsoAfterARestore(Engine engine) throws SQLException {
        Database database = withTable(Servers.withLog(engine));
        String xa = "XA START '%1$s'; INSERT INTO t (id) VALUES (%2$d); XA END '%1$s'; XA %3$s";
        String name = database.name();
        try (LogRig rig = new LogRig(database);
                Connection writer = database.connect();
                Statement statement = writer.createStatement()) {
            ChangedKeys t = rig.follow("t");
            statement.execute(xa.formatted(name, 1, "PREPARE '" + name + "'"));
            database.execute(xa.formatted(name + "b", 2, "COMMIT '" + name + "b' ONE PHASE"));
            assertThat(rig.changes(t)).containsExactly("2 INSERT");
            LogState saved = rig.state();

            statement.execute("XA COMMIT '" + name + "'");
            assertThat(rig.changes(t)).containsExactly("1 INSERT");
            try (LogRig restored = new LogRig(database)) {
                assertThat(restored.changes(restored.follow("t", saved))).contains("1 INSERT");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ON", "OFF"})
    @ResourceLock(LARGE_ROWS)
    void aLargeTransactionComesInParts(String compression) throws SQLException {
        Database database = withTable(Servers.withLog(Engine.MYSQL));
        try (LogRig rig = new LogRig(database)) {
            ChangedKeys t = rig.follow("t");
            database.execute(
                    "SET binlog_transaction_compression = " + compression,
                    "BEGIN; INSERT INTO t (id, body) VALUES (-1, REPEAT('x', 20000000))",
                    "SET cte_max_recursion_depth = 80000",
                    "INSERT INTO t (id) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 80000) TABLE n; COMMIT");
            Instant committed = Instant.now();
            // Nobody takes the keys meanwhile.
            t.awaitLog(committed, Duration.ofSeconds(1));

            assertThat(rig.keys(t, committed)).hasSize(80_001);
            assertThat(rig.largestBatch()).isLessThan(70_000);
            assertThat(rig.state().gapAt()).isNull();
        }
    }

    @Test
    @ResourceLock(LARGE_ROWS)
    void aTransactionMayBeLargerThanTheHeap() throws SQLException {
        Database database = withTable(Servers.withLog(Engine.MYSQL));
        database.execute("INSERT INTO t (id, body, v) VALUES (1, REPEAT('x', 1000000), 0)");
        try (LogRig rig = new LogRig(database)) {
            LogPosition first = rig.end();
            // Each update logs the row twice, which makes 50 MB in all.
            database.execute(
                    "SET binlog_transaction_compression = ON",
                    "BEGIN; " + "UPDATE t SET v = v + 1; ".repeat(25) + "INSERT INTO t (id) VALUES (2); COMMIT");

            String printed = Tools.run(
                    List.of(
                            Tools.java(),
                            "-Xmx32m",
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            LoggedKeys.class.getName(),
                            database.url(),
                            database.reader().username(),
                            database.reader().password(),
                            database.name(),
                            first.server(),
                            first.gtids()),
                    Map.of());
            assertThat(printed).contains("[1 UPDATE, 2 INSERT]");
        }
    }

    @ParameterizedTest
    @CsvSource({"MYSQL, ON", "MYSQL, OFF", "MYSQL_57, OFF"})
    void waitsUntilACommitCanBeSeenAndTellsOfAPurge(Engine engine, String gtids) throws SQLException {
        try (Server server =
                Servers.startPrivate(engine, ServerOptions.forTests().withLog().withFlags("--gtid-mode=" + gtids))) {
            Database database = withTable(server);
            database.execute("CREATE TABLE u LIKE t");
            try (LogRig rig = new LogRig(database)) {
                LogPosition first = rig.end();
                ChangedKeys t = rig.follow("t", first);
                // The transaction is in the log for this long before it is committed.
                server.execute("SET GLOBAL binlog_group_commit_sync_delay = 1000000");
                CompletableFuture<?> writing =
                        CompletableFuture.runAsync(() -> database.execute("INSERT INTO t (id) VALUES (1)"));
                await().atMost(Patience.LONGEST)
                        .pollInterval(Duration.ofMillis(10))
                        .until(() -> !t.take().keys().isEmpty());
                assertThat(database.value("SELECT COUNT(*) FROM t")).isEqualTo("1");
                writing.join();

                server.execute("SET GLOBAL binlog_group_commit_sync_delay = 0", "FLUSH BINARY LOGS");
                assertThat(rig.changes(t)).isEmpty();
                server.execute("PURGE BINARY LOGS TO 'binlog.000002'");
                ChangedKeys u = rig.follow("u", first);
                assertThat(rig.changes(u)).isEmpty();
                assertThat(rig.state().gapAt()).isNotNull();

                database.execute("INSERT INTO t (id) VALUES (2)", "INSERT INTO u (id) VALUES (3)");
                assertThat(rig.changes(u)).containsExactly("3 INSERT");
                assertThat(rig.changes(t)).containsExactly("2 INSERT");
                assertThat(rig.state().gapAt()).isNull();
                await().atMost(Patience.LONGEST)
                        .until(
                                () -> database.value(
                                        "SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE COMMAND LIKE 'Binlog Dump%'"),
                                "1"::equals);
            }
        }
    }

    /** By the layout of today, the row that is deleted would give 7, which is its secret, or 0. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MYSQL   | true  | DELETE FROM t; ALTER TABLE t DROP w
            MARIADB | true  | DELETE FROM t; ALTER TABLE t DROP w
            MYSQL   | false | DELETE FROM t; ALTER TABLE t DROP w
            MYSQL   | true  | DELETE FROM t; ALTER TABLE t ADD x INT FIRST
            MYSQL   | true  | DELETE FROM t; ALTER TABLE t MODIFY id BIGINT UNSIGNED
            MYSQL   | true  | ALTER TABLE t MODIFY v INT AFTER w; DELETE FROM t; ALTER TABLE t MODIFY v INT AFTER id
            MYSQL   | true  | DELETE FROM t; CREATE TABLE ghost (id INT PRIMARY KEY, v INT); RENAME TABLE t TO old, ghost TO t
            MARIADB | true  | DELETE FROM t; CREATE OR REPLACE TABLE t (id INT PRIMARY KEY, v INT)""")
    void rowsThatWereWrittenUnderAnotherLayoutAreAGap(Engine engine, boolean known, String statements)
            throws SQLException {
        Database database = withSecretInFront(engine);
        try (LogRig rig = new LogRig(database)) {
            LogState first = known ? rig.start("t") : LogState.NONE.at(rig.end(), null);
            database.execute(statements, "INSERT INTO t (id, v) VALUES (2, 8)");

            assertThat(rig.changes(rig.follow("t", first))).containsExactly("2 INSERT");
            assertThat(rig.state().gapAt()).isNotNull();
        }
    }

    @Test
    void soAreThoseBeforeDdlThatWasNotLogged() throws SQLException {
        Database database = withSecretInFront(Engine.MYSQL);
        try (LogRig rig = new LogRig(database)) {
            LogState first = rig.start("t");
            database.execute("DELETE FROM t", "SET sql_log_bin = 0", "ALTER TABLE t DROP w");

            ChangedKeys t = rig.follow("t", first);
            // The gap lasts until the reader has come to where it asked the catalogue, past the writes of other tests.
            await().atMost(Patience.LONGEST).until(() -> {
                assertThat(rig.changes(t)).isEmpty();
                return !first.layout().equals(rig.state().layout());
            });
            assertThat(rig.state().gapAt()).isNotNull();

            database.execute("INSERT INTO t VALUES (2, 8)");
            assertThat(rig.changes(t)).containsExactly("2 INSERT");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "MARIADB"})
    void ddlThatLeavesTheKeyInItsPlaceIsNoGapHoweverLateItIsRead(Engine engine) throws SQLException {
        Database database = withSecretInFront(engine);
        try (LogRig rig = new LogRig(database)) {
            LogState first = rig.start("t");
            database.execute(
                    "DELETE FROM t", "ALTER TABLE t ADD note TEXT, ADD KEY (v)", "INSERT INTO t (id) VALUES (2)");

            assertThat(rig.changes(rig.follow("t", first))).containsExactly("2 INSERT", "4000000000 DELETE");
            assertThat(rig.state().gapAt()).isNull();
            assertThat(rig.state().layout()).isEqualTo(first.layout()).isNotNull();
        }
    }

    /** A failover looks so. Only GTIDs mean the same on both servers, and the old one may have had more. */
    @ParameterizedTest
    @CsvSource({"MYSQL, 1", "MARIADB, 0"})
    void aPositionOfAnotherServerIsAGap(Engine engine, int replayed) throws SQLException {
        Database database = withTable(Servers.withLog(engine));
        try (LogRig rig = new LogRig(database)) {
            LogPosition own = rig.end();
            database.execute("INSERT INTO t (id) VALUES (1)");

            ChangedKeys t = rig.follow("t", new LogPosition("other", own.gtids(), own.file(), own.offset()));
            assertThat(rig.changes(t)).hasSize(replayed);
            assertThat(rig.state().gapAt()).isNotNull();

            database.execute("INSERT INTO t (id) VALUES (2)");
            assertThat(rig.changes(t)).containsExactly("2 INSERT");
        }
    }

    @Test
    void anAlterAfterTheRowsWereReadIsNoGapButAColumnThatTheClientCannotReadIs() throws SQLException {
        Database database = withTable(Servers.withLog(Engine.MARIADB));
        try (LogRig rig = new LogRig(database)) {
            ChangedKeys t = rig.follow("t");
            database.execute("INSERT INTO t (id) VALUES (1)");
            assertThat(rig.changes(t)).containsExactly("1 INSERT");

            database.execute("ALTER TABLE t ADD note TEXT COMPRESSED");
            assertThat(rig.changes(t)).isEmpty();
            assertThat(rig.state().gapAt()).isNull();

            database.execute("INSERT INTO t (id) VALUES (2)");
            rig.changes(t);
            assertThat(rig.state().gapAt()).isNotNull();
        }
    }

    @Test
    void connectsWithTheTlsOfTheSource() throws SQLException {
        Server server = Servers.withLog(Engine.MYSQL);
        Database database = withTable(server).withLogGrants();
        Account account = database.reader();
        server.execute("ALTER USER %s REQUIRE SSL".formatted(account.username()));
        String url = database.url() + "?sslMode=VERIFY_CA";
        var trusting = new Endpoint(
                url, account.username(), account.password(), new Tls(server.file("ca.pem"), null, null, null));
        try (LogRig rig = new LogRig(database.name(), trusting)) {
            ChangedKeys t = rig.follow("t");
            database.execute("INSERT INTO t (id) VALUES (1)");
            assertThat(rig.changes(t)).containsExactly("1 INSERT");

            // Only the log's own connection is given the wrong certificate.
            var wrong = new Endpoint(
                    url,
                    account.username(),
                    account.password(),
                    new Tls(SelfSigned.forLoopback().certificate(), null, null, null));
            try (SourceLink link = new SourceLink(trusting, SourceTable.sync(List.of(), 1, ReadLimits.DEFAULT));
                    LogReader reader =
                            SourceEngines.of(database.url()).log().orElseThrow().reader(wrong, link)) {
                assertThatThrownBy(() -> reader.read(List.of(t), atEnd -> true))
                        .hasMessageContaining("SOURCE_CERTIFICATE_UNTRUSTED");
            }
        }
    }

    private static Database withSecretInFront(Engine engine) {
        Database database = Servers.withLog(engine).newDatabase();
        database.execute(
                "CREATE TABLE t (w INT, id INT UNSIGNED PRIMARY KEY, v INT)",
                "INSERT INTO t VALUES (7, 4000000000, 0)");
        return database;
    }

    private static Database withTable(Server server) {
        Database database = server.newDatabase();
        database.execute(TABLE);
        return database;
    }
}

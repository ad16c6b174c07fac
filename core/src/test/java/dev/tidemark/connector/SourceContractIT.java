package dev.tidemark.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.batch.RowCursor;
import dev.tidemark.core.model.plan.ColumnRules;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.core.model.plan.ReadLimits;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TargetTable;
import dev.tidemark.core.planning.OffsetChoice;
import dev.tidemark.core.planning.SelectionChoice;
import dev.tidemark.core.planning.SourceInspection;
import dev.tidemark.core.planning.TableChoices;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.load.RangeReader;
import dev.tidemark.core.replication.tail.Tail;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.core.replication.tail.TailSettings;
import dev.tidemark.core.sink.Transfer;
import dev.tidemark.core.source.HashingSql;
import dev.tidemark.core.source.RowHasher;
import dev.tidemark.core.source.SourceCatalog;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.Sql;
import dev.tidemark.core.source.SqlReads;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Servers;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every built-in source must do, without a job. */
@ParameterizedClass
@EnumSource(names = {"MYSQL", "POSTGRES"})
class SourceContractIT {

    private static final Duration SETTLE_TIME = Duration.ofMillis(100);

    private final Database database;
    private final Endpoint endpoint;
    private final List<String> sent = new ArrayList<>();

    SourceContractIT(Engine engine) {
        database = Servers.shared(engine).newDatabase();
        endpoint = Transfer.endpoint(database, database.reader());
        database.execute(
                "CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR(20), price DECIMAL(8,2), day DATE)",
                "INSERT INTO t VALUES (1, 'ü😀', 1.50, '2026-01-31'), (2, NULL, NULL, NULL), (3, '', -1, '1999-01-01')");
    }

    @Test
    void aLoadReadsEachRowOnceInPages() throws SQLException {
        SyncPlan sync = plan();
        try (var link = new SourceLink(endpoint, sync)) {
            var reader = new RangeReader(link, sync, sync.tables().get(0), query -> {});
            for (KeyRange rest = new KeyRange(null, null, 3); rest != null; ) {
                RangeReader.Step step = reader.read(rest, BigInteger.TEN);
                receive(step.rows());
                rest = step.rest();
            }
        }
        assertThat(sent).containsExactly("1", "2", "3");
    }

    @Test
    void aRowArrivesWhoseTransactionOutlastsSettleTime() throws SQLException {
        SyncPlan sync = plan();
        TablePlan table = sync.tables().get(0);
        try (var link = new SourceLink(endpoint, sync);
                Connection slow = database.connect();
                Statement statement = slow.createStatement()) {
            var tail = new Tail(
                    SqlReads.of(link, sync, table, query -> {}),
                    TailSettings.of(sync, table),
                    Tail.Output.UPSERTS,
                    TailPosition.after(null),
                    (rows, position) -> receive(rows),
                    InstantSource.system());
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO t (id) VALUES (5)");
            database.execute("INSERT INTO t (id) VALUES (7)");
            await().during(SETTLE_TIME.multipliedBy(10))
                    .pollInSameThread()
                    .until(() -> !BigInteger.valueOf(7)
                            .equals(tail.round().position().settledOffset()));

            slow.commit();

            await().atMost(Duration.ofMinutes(1))
                    .pollInSameThread()
                    .until(() ->
                            BigInteger.valueOf(7).equals(tail.round().position().settledOffset()));
        }
        assertThat(sent).containsExactly("1", "2", "3", "7", "5");
    }

    @Test
    void theServerHashesRowsAsAJournalDoes() throws SQLException {
        SyncPlan sync = plan();
        TablePlan table = sync.tables().get(0);
        HashingSql sql = (HashingSql) SourceEngines.of(table).compared(table, false);
        String values = IntStream.range(0, 4).mapToObj(sql::value).collect(joining(", "));
        var hasher = new RowHasher(table.columns());
        try (var link = new SourceLink(endpoint, sync)) {
            List<Boolean> equal = link.query(
                    Sql.of("SELECT %s, %s FROM %s".formatted(values, sql.hash(List.of(0, 1, 2, 3)), sql.table())),
                    rows -> {
                        List<Boolean> each = new ArrayList<>();
                        while (rows.next()) {
                            byte[][] cells = {rows.getBytes(1), rows.getBytes(2), rows.getBytes(3), rows.getBytes(4)};
                            each.add(hasher.hash(cells) == rows.getLong(5));
                        }
                        return each;
                    });
            assertThat(equal).containsExactly(true, true, true);
        }
    }

    private SyncPlan plan() throws SQLException {
        try (Connection connection = SourceEngines.open(endpoint)) {
            var source = new SourceInspection(
                    connection, SourceCatalog.of(connection).ownDatabase());
            TablePlan table = new TableChoices(
                            null,
                            null,
                            new OffsetChoice(null, null, null),
                            new SelectionChoice(null, null),
                            ColumnRules.NONE,
                            Set.of())
                    .choose(source, source.readable("t"), new TargetTable(null, "t"))
                    .table();
            return new SyncPlan(
                    "test",
                    Mode.INCREMENTAL,
                    List.of(table),
                    SETTLE_TIME,
                    SETTLE_TIME,
                    1,
                    2,
                    2,
                    false,
                    ReadLimits.DEFAULT);
        }
    }

    private void receive(RowBatch rows) {
        for (var row = new RowCursor(rows); row.next(); ) {
            sent.add(new String(row.copy(0), UTF_8));
        }
    }
}

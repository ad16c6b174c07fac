package dev.tidemark.job.source.enumerator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.core.model.plan.OffsetColumn;
import dev.tidemark.core.model.plan.ReadLimits;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TargetTable;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.job.source.enumerator.TableState.Stage;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import java.io.IOException;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** A table that is too large to be surveyed before its load. Few tests, as filling it takes longest. */
class LoadPlannerIT {
    private static final int ROWS = 262_144;

    private final Database database = Servers.mysql().newDatabase();
    private final Endpoint endpoint = new Endpoint(
            database.url(), database.reader().username(), database.reader().password());
    private final TablePlan table = new TablePlan(
            new TableName(database.name(), "t"),
            List.of(
                    new Column("id", "int", null, null, false, false, false),
                    new Column("ts", "bigint", null, null, false, false, false)),
            List.of("id"),
            new OffsetColumn("ts", OffsetColumn.Kind.EPOCH_SECONDS, null, true),
            new TargetTable(null, "t"),
            null);
    private final Duration second = Duration.ofSeconds(1);
    private final SyncPlan sync = new SyncPlan(
            "test", Mode.INCREMENTAL, List.of(table), second, second, 2, 50_000, 1000, false, ReadLimits.DEFAULT);

    @Test
    void itsLoadGetsAHeadStartThatOnlyCountsWithoutACommit() throws SQLException, IOException {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, ts BIGINT NOT NULL, KEY (ts))", "INSERT INTO t VALUES (1, 1001)");
        for (int rows = 1; rows < ROWS; rows *= 2) {
            database.execute("INSERT INTO t SELECT id + %d, ts + %d FROM t".formatted(rows, rows));
        }
        try (var link = new SourceLink(endpoint, sync)) {
            var hints = SourceEngines.of(table).hints(link, false);
            await().pollInSameThread()
                    .until(() -> hints.apply(List.of(table)).settledToken(table.source()), Objects::nonNull);
        }

        try (Connection open = database.connect();
                var statement = open.createStatement();
                var planner = planner(Repeats.ABSORBED);
                var restarted = planner(Repeats.ABSORBED);
                var exact = planner(Repeats.SHOWN)) {
            open.setAutoCommit(false);
            statement.execute("UPDATE t SET ts = 500 WHERE id = 7");

            TableState early = withRanges(planner, 2);
            assertThat(early.stage()).isEqualTo(Stage.SURVEYING);
            assertThat(early.waiting()).hasSize(2);
            assertThat(early.start().settledOffset()).isGreaterThan(BigInteger.valueOf(ROWS));

            TableState found = surveyed(restarted, early);
            assertThat(found.stage()).isEqualTo(Stage.RELOADING);
            assertThat(found.plan().totalRows())
                    .as("all but the two that are left to the tail")
                    .isEqualTo(ROWS - 2);
            assertThat(found.start().settledOffset())
                    .as("watched from the open row on")
                    .isLessThan(BigInteger.valueOf(500));

            var unpolled = new TablePlan(table.source(), table.columns(), table.key(), null, table.target(), null);
            assertThat(restarted
                            .surveyOn(unpolled, early, true, true)
                            .apply(early)
                            .stage())
                    .as("after a change of mode")
                    .isEqualTo(Stage.PLANNING);

            TableState onePage = withRanges(exact, 2);
            assertThat(onePage.waiting()).as("where a repeat would show").hasSize(1);

            TableState quiet = surveyed(planner, withRanges(planner, 2));
            assertThat(quiet.stage()).isEqualTo(Stage.PLANNING);
            assertThat(quiet.waiting()).hasSize(2);

            TableState overtaken = withRanges(planner, 2);
            open.commit();
            overtaken = planner.surveyOn(table, overtaken, true, true).apply(overtaken);
            assertThat(overtaken.plan().splits())
                    .as("no more ranges after a commit")
                    .isEqualTo(2);
            overtaken = surveyed(planner, overtaken);
            assertThat(overtaken.stage()).isEqualTo(Stage.RELOADING);
            assertThat(overtaken.plan().upTo()).isNull();
            assertThat(overtaken.waiting()).isEmpty();

            onePage = surveyed(restarted, restored(onePage));
            assertThat(onePage.stage()).isEqualTo(Stage.PLANNING);
            assertThat(onePage.waiting()).hasSize(1);
            assertThat(onePage.start().openRows())
                    .as("the row that came behind the first page")
                    .hasSize(1);
        }
    }

    @Test
    void itsFirstPageWaitsForNoScanOfTheOffsets() throws IOException {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, ts BIGINT NOT NULL, KEY (ts))", "INSERT INTO t VALUES (1, 1001)");
        for (int rows = 1; rows < ROWS * 4; rows *= 2) {
            database.execute("INSERT INTO t SELECT id + %d, ts FROM t".formatted(rows));
        }
        database.execute("INSERT INTO t VALUES (0, 1002)", "ANALYZE TABLE t");
        var unindexed = new TablePlan(
                table.source(),
                table.columns(),
                table.key(),
                new OffsetColumn("ts", OffsetColumn.Kind.EPOCH_SECONDS, null, false),
                table.target(),
                null);

        try (var planner = planner(Repeats.SHOWN);
                var restarted = planner(Repeats.SHOWN)) {
            assertThat(planner.findStart(unindexed, true).stage()).isEqualTo(Stage.STARTING);
            TableState tied = planner.findStart(table, true);
            assertThat(tied.stage()).isEqualTo(Stage.STARTING);
            assertThat(tied.waiting()).extracting(LoadSplit::tailOffset).containsExactly(BigInteger.valueOf(1002));

            TableState found = surveyed(restarted, restored(tied));
            assertThat(found.stage()).isEqualTo(Stage.PLANNING);
            assertThat(found.start().offset()).isEqualTo(BigInteger.valueOf(1001));
            assertThat(found.start().deliveredAhead())
                    .as("the page's row that the tail would send again")
                    .isOne();
        }
    }

    private static TableState restored(TableState state) throws IOException {
        var serializer = new EnumeratorStateSerializer();
        byte[] saved = serializer.serialize(new EnumeratorState(List.of(state)));
        return serializer.deserialize(serializer.getVersion(), saved).tables().get(0);
    }

    private LoadPlanner planner(Repeats repeats) {
        return new LoadPlanner(Sources.only(endpoint), sync, repeats);
    }

    private TableState withRanges(LoadPlanner planner, int ranges) {
        TableState state = planner.findStart(table, true);
        for (int i = 1; i < ranges; i++) {
            state = planner.surveyOn(table, state, true, true).apply(state);
        }
        return state;
    }

    private TableState surveyed(LoadPlanner planner, TableState from) {
        TableState state = from;
        while (state.stage().hasFirstPage()) {
            state = planner.surveyOn(table, state, false, true).apply(state);
        }
        return state;
    }
}

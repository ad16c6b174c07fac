package dev.tidemark.connector.mysql.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.mirror.compare.Rig;
import dev.tidemark.core.model.batch.RowCursor;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.model.plan.Deletes;
import dev.tidemark.core.model.plan.ReadLimits;
import dev.tidemark.core.model.plan.Selection;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TargetTable;
import dev.tidemark.core.model.schema.TableSchema;
import dev.tidemark.core.planning.OffsetChoice;
import dev.tidemark.core.planning.SelectionChoice;
import dev.tidemark.core.planning.SourceQuery;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.load.RangeReader;
import dev.tidemark.core.replication.tail.Cursor;
import dev.tidemark.core.replication.tail.Image;
import dev.tidemark.core.replication.tail.Range;
import dev.tidemark.core.replication.tail.RowPage;
import dev.tidemark.core.replication.tail.Scope;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import dev.tidemark.core.replication.tail.TableReads.View;
import dev.tidemark.core.sink.Transfer;
import dev.tidemark.core.source.SourceCatalog;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceTable;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server is in New York, where 01:00 to 02:00 on 2 November 2025 came twice: from 05:00 and from 06:00 UTC. */
@ParameterizedClass
@EnumSource(names = {"MYSQL", "MYSQL_57", "MARIADB"})
class ServerZoneIT {
    private static final String COLUMNS = "id INT, at TIMESTAMP(3) NULL, `w*/e` TIMESTAMP NULL";
    private static final String JOIN =
            "SELECT b.id, b.at, b.`w*/e`, DATE(b.at) AS day FROM base b JOIN base c USING (id)";
    private static final int PAGE = 4;

    private static Server server;
    private static Database database;

    @Parameter
    private Engine engine;

    @BeforeParameterizedClassInvocation
    static void start(Engine engine) {
        server = Servers.startPrivate(engine, ServerOptions.forTests().inZone(ZoneId.of("America/New_York")));
        database = server.newDatabase();
        database.execute(
                "SET time_zone = '+00:00', sql_mode = ''",
                "CREATE TABLE base (" + COLUMNS + ", PRIMARY KEY (id), KEY (at))",
                // Two rows at each of many instants, in an order other than that of their ids.
                "INSERT INTO base (id, at) SELECT i, TIMESTAMP '2025-11-02 02:50:00.25' + INTERVAL (i * 7 % 20) * 17 MINUTE FROM "
                        + SourceTable.numbers() + " WHERE i < 40",
                """
                INSERT INTO base (id, at) VALUES (40, '0000-00-00'), (41, '1970-01-01 00:00:01'), (42, '2038-01-19 03:14:07'),
                    (43, '2025-11-02 05:30:00'), (44, '2025-11-02 06:30:00'), (45, '2025-03-09 07:00:00')""",
                "UPDATE base SET `w*/e` = at",
                "CREATE TABLE computed (" + COLUMNS + ", day DATE AS (DATE(at)) VIRTUAL, PRIMARY KEY (id), KEY (at))",
                "INSERT INTO computed (id, at, `w*/e`) SELECT * FROM base",
                "CREATE VIEW joined AS " + JOIN,
                "CREATE ALGORITHM = TEMPTABLE VIEW copied AS " + JOIN);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"computed", "joined", "copied", JOIN})
    void daysAreLocalWhileStampsOffsetsAndHashesAreThoseOfUtc(String relation) throws SQLException {
        try (SourceTable plain = plan("base", null, null, "id");
                SourceTable stamps = plan(relation, List.of("id", "at", "w*/e"), null, "id");
                SourceTable days = plan(relation, List.of("id", "day"), null, "id")) {
            assertThat(plain.table().selection().zone()).isNull();
            assertReadAlike(stamps, plain);

            String local = "SELECT id, CAST(DATE(at) AS CHAR) FROM base WHERE id <> 40 ORDER BY id";
            if (engine == Engine.MYSQL_57 && !relation.equals("computed")) {
                assertThat(warnings(relation)).extracting(Warning::code).containsExactly("COMPUTED_IN_UTC");
            } else {
                assertThat(loaded(days)).containsAll(database.query(local));
                assertThat(warnings(relation)).isEmpty();
            }
        }
    }

    @Test
    void aFilterGoesByLocalTimeAndLeavesTheNextTableInUtc() throws SQLException {
        try (SourceTable evening = plan("base", null, "DATE(at) = '2025-11-01'", "id");
                SourceTable plain = plan("base", null, null, "id")) {
            assertThat(loaded(evening))
                    .extracting(row -> row.get(1))
                    .hasSize(10)
                    .allMatch(at -> at.matches("2025-11-02 0[23].*"));
            assertThat(loaded(new SourceTable(plain.endpoint(), plain.sync(), plain.table(), evening.link())))
                    .isEqualTo(loaded(plain));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"computed", "joined"})
    void aStampInTheKeyIsPagedAndFoundExactly(String relation) throws SQLException {
        try (SourceTable plain = plan("base", null, null, "at", "id");
                SourceTable zoned = plan(relation, List.of("id", "at", "w*/e"), null, "at", "id")) {
            assertThat(loaded(zoned)).hasSize(46).isEqualTo(loaded(plain));
            for (Image image : polled(plain, Range.above(null))) {
                assertThat(polled(zoned, new Scope.Keys(List.of(image.key())))).containsExactly(image);
            }
        }
    }

    @Test
    void outsideTheRepeatedHourAPollReadsOnlyItsOwnPartOfTheIndex() throws SQLException {
        try (SourceTable zoned = plan("computed", null, null, "id")) {
            assertThat(zoned.reads().seemsWithin(Range.above(new BigInteger("20251102081000000000")), 3))
                    .isTrue();
        }
    }

    @Test
    void aComparisonSeesTheSameInstants() {
        Transfer utc = Transfer.between(
                server,
                Servers.postgres(),
                "at TIMESTAMP(3) NOT NULL DEFAULT 0 PRIMARY KEY, n INT",
                "'2025-11-02 05:30:00', 1",
                "'2025-11-02 06:10:00.5', 2",
                "'2025-11-02 06:30:00', 3");
        TablePlan filtered = utc.plan()
                .selecting(utc.plan().columns(), new Selection(false, List.of(), "n > 0", null, null, "SYSTEM", null));
        Transfer transfer = new Transfer(utc.source(), utc.target(), filtered);
        try (Rig rig = new Rig(transfer, Deletes.DELETE, 2)) {
            assertThat(rig.digestsAgree()).isTrue();
            transfer.onTarget("DELETE FROM $t WHERE n = 1; UPDATE $t SET n = 0 WHERE n = 3");
            assertThat(Rig.counts(rig.repair())).containsExactly(1L, 1L, 0L);
            transfer.assertEqual();
        }
    }

    @Test
    void inTheRepeatedHourTheClockIsExactAndTheOtherHourStaysWatched() throws SQLException {
        Instant now = Instant.parse("2025-11-02T06:30:00Z");
        try (SourceTable zoned = plan("computed", null, null, "id");
                Connection connection = SourceEngines.open(zoned.endpoint());
                Statement statement = connection.createStatement()) {
            ClockSql sql = new ClockSql(zoned.table(), Duration.ZERO);
            statement.execute("SET time_zone = 'SYSTEM', timestamp = " + now.getEpochSecond());
            ResultSet row = statement.executeQuery("SELECT " + sql.selects());
            row.next();
            SourceClock clock = sql.read(row, 1);

            assertThat(clock.now()).isEqualTo(now);
            assertThat(clock.lowestWithin(Duration.ZERO)).isEqualTo(LocalDateTime.parse("2025-11-02T05:30"));
        }
    }

    private static void assertReadAlike(SourceTable zoned, SourceTable plain) {
        List<Image> images = polled(plain, Range.above(null));
        assertThat(loaded(zoned)).hasSize(46).isEqualTo(loaded(plain));
        assertThat(polled(zoned, Range.above(null))).isEqualTo(images);
        assertThat(zoned.reads().status().highest())
                .isEqualTo(plain.reads().status().highest());

        List<BigInteger> offsets = images.stream().map(Image::offset).distinct().toList();
        List<Range> ranges = IntStream.range(1, offsets.size())
                .mapToObj(at -> Range.between(offsets.get(at - 1), offsets.get(at)))
                .toList();
        assertThat(zoned.reads().digests(ranges, Coverage.ROW, View.COMMITTED))
                .isEqualTo(plain.reads().digests(ranges, Coverage.ROW, View.COMMITTED));
        for (BigInteger offset : offsets) {
            assertThat(zoned.reads().below(offset, 0)).isEqualTo(plain.reads().below(offset, 0));
        }
    }

    private static List<Image> polled(SourceTable source, Scope scope) {
        List<Image> images = new ArrayList<>();
        Cursor after = null;
        do {
            RowPage page = source.reads().rows(scope, after, Coverage.ROW);
            images.addAll(page.images());
            after = page.next();
        } while (after != null && images.size() < 100);
        return images;
    }

    private static List<List<String>> loaded(SourceTable source) {
        // A load leaves the rows above this offset to the tail.
        BigInteger highest = new BigInteger("99991231000000000000");
        var reader = new RangeReader(source.link(), source.sync(), source.table(), query -> {});
        List<List<String>> rows = new ArrayList<>();
        for (KeyRange rest = new KeyRange(null, null, 100); rest != null && rows.size() < 100; ) {
            RangeReader.Step step = reader.read(rest, highest);
            for (RowCursor row = new RowCursor(step.rows()); row.next(); ) {
                List<String> values = new ArrayList<>();
                for (int column = 0; column < step.rows().columns().size(); column++) {
                    byte[] value = row.copy(column);
                    values.add(value == null ? "NULL" : new String(value, UTF_8));
                }
                rows.add(values);
            }
            rest = step.rest();
        }
        return rows;
    }

    private static SourceTable plan(String relation, List<String> columns, String where, String... key)
            throws SQLException {
        var endpoint = SourceTable.endpoint(database);
        try (Connection connection = SourceEngines.open(endpoint)) {
            TableSchema schema = describe(connection, relation);
            var offset = new OffsetChoice("at", null, null).choose(schema, List.of(key));
            var whole = new TablePlan(
                    schema.name(), schema.columns(), List.of(key), offset, new TargetTable(null, "t"), null);
            TablePlan table = new SelectionChoice(columns, where).apply(connection, schema, whole);
            SyncPlan sync = SourceTable.sync(List.of(table), PAGE, ReadLimits.DEFAULT);
            return new SourceTable(endpoint, sync, table, new SourceLink(endpoint, sync));
        }
    }

    private static List<Warning> warnings(String relation) throws SQLException {
        try (Connection connection = SourceEngines.open(SourceTable.endpoint(database))) {
            return SourceCatalog.of(connection).caveats(describe(connection, relation), false);
        }
    }

    private static TableSchema describe(Connection connection, String relation) throws SQLException {
        return relation.equals(JOIN)
                ? SourceQuery.describe(connection, database.name(), relation)
                : SourceCatalog.of(connection)
                        .describe(database.name(), relation)
                        .orElseThrow();
    }
}

package dev.tidemark.control.sync;

import static dev.tidemark.control.Problems.assertProblem;
import static dev.tidemark.control.Shop.json;
import static dev.tidemark.control.Shop.warningCodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Reply;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RegistrationIT {
    @AutoClose
    private final Shop shop = Shop.open();

    private final Service api = shop.api();

    @Test
    void theAnswerShowsEveryChoice() {
        Reply reply = shop.tryRegister("{}");

        assertThat(reply.status()).as(reply.body()).isEqualTo(201);
        String id = reply.json().path("id").asString();
        assertThat(reply.headers().firstValue("Location")).contains("/syncs/" + id);
        assertThat(((ObjectNode) reply.json()).remove(SyncAnswer.REPORTED)).isEqualTo(shop.definition("""
                {source: {mode: 'incremental', offsetColumn: 'updated_at', offsetUnit: null, timeZone: null,
                          key: ['id'], startFrom: 'earliest', columns: null, where: null, query: null,
                          connections: null, databasePattern: null, tablePattern: null, discoveryInterval: null,
                          topic: null, topicPattern: null, columnTypes: null, versionField: null,
                          deadLetterTopic: null, excludeTables: null, includeViews: null, excludeColumns: null,
                          masks: null},
                 target: {table: 'orders', schema: null, deletedAtColumn: null, syncedAtColumn: null,
                          originColumns: false, shared: false, topic: null, path: null, format: null, delivery: null,
                          partitions: null, replicationFactor: null, rollSize: null, rollEvery: null,
                          allowExpiry: null, naming: 'source', columnNames: null, columnTypes: null,
                          orderBy: null, partitionBy: null},
                 pollInterval: '1s', settleTime: '60s', parallelism: 2, splitRows: 100000, batchRows: 20000,
                 strictValues: false, deletes: 'delete', deletesEvery: 'auto', compareEvery: 'auto',
                 repairEvery: 'auto', sourceBudget: '10%', failAfter: '1h', maxParallelism: null, rescaleCooldown: null,
                 maxRowsPerSecond: null, queryTimeout: '5m', onSchemaChange: 'follow', schedule: null, overrides: {}}"""));
        assertThat(api.get(shop.syncPath()).path("id").asString()).isEqualTo(id);
        assertThat(api.get("/syncs").findValuesAsString("id")).contains(id);
        assertProblem(shop.tryRegister("{}"), 409, "name", shop.syncName());
    }

    @Test
    void theSchemaListsColumnsWithTheirTargetTypes() {
        shop.register("{target: {table: '{database}_{table}'}}");

        JsonNode table = api.get(shop.syncPath() + "/schema").path("tables").path(0);

        assertThat(table.path("target").asString()).isEqualTo(shop.source().name() + "_orders");
        assertThat(table.path("columns").path(0))
                .isEqualTo(
                        json("{name: 'id', sourceType: 'bigint unsigned', targetType: 'numeric(20)', nullable: false,"
                                + " targetName: 'id', masked: false, looksSecret: false}"));
        assertThat(table.path("columns").findValuesAsString("name")).containsExactly("id", "note", "updated_at");
    }

    @Test
    void aPreviewShowsRowsAndDdlThatWorksAndChangesNothing() {
        JsonNode table = shop.preview("{}").path("tables").path(0);

        assertThat(table.path("sampleRows").findValues("note"))
                .map(note -> note.stringValue(null))
                .containsExactly("first", null, "third");
        assertThat(table.path("targetExists").asBoolean()).isFalse();
        assertThat(shop.syncs()).isEmpty();
        assertThat(shop.target().query("SELECT 1 FROM pg_tables WHERE tablename = 'orders'"))
                .isEmpty();

        shop.target().execute(table.path("targetDdl").asString());
        assertThat(shop.preview("{}").at("/tables/0/targetExists").asBoolean()).isTrue();
    }

    @Test
    void aPreviewCutsLongValues() {
        shop.source()
                .execute("CREATE TABLE wide (id INT PRIMARY KEY, t LONGTEXT, b LONGBLOB, j JSON, g GEOMETRY)", """
                        INSERT INTO wide VALUES (1, REPEAT('é', 100000), REPEAT(x'ff', 100000),
                            JSON_ARRAY(REPEAT('j', 100000)), ST_Buffer(POINT(1, 1), 1))""");

        JsonNode row = shop.preview("{source: {table: 'wide'}}").at("/tables/0/sampleRows/0");

        assertThat(row.path("t").asString()).startsWith("ééé");
        assertThat(row)
                .hasSize(5)
                .allSatisfy(value -> assertThat(value.asString()).hasSizeBetween(1, 500));
    }

    @Test
    void untidyInputGivesWhatCleanInputGives() {
        String yaml = """
                \uFEFF# from a colleague
                name: " %s "
                source:
                  connection: %s
                  table: orders
                  mode: Incremental
                  offsetColumn: UPDATED_AT
                  key: ID
                  timeZone: europe/berlin
                  startFrom: EARLIEST
                target: {connection: %s}
                pollInterval: PT5S
                settleTime: 1m 30s
                parallelism: "3"
                strictValues: True
                repairEvery: off
                """.formatted(shop.syncName(), shop.sourceName().replace("source", "SOURCE"), shop.targetName())
                .replace("\n", "\r\n");

        Reply reply = api.send("POST", "/syncs/preview", yaml, "Content-Type", "application/yaml");

        assertThat(reply.json()).isEqualTo(shop.preview("""
                {source: {timeZone: 'Europe/Berlin'}, repairEvery: 'off',
                 pollInterval: '5s', settleTime: '90s', parallelism: 3, strictValues: true}"""));
    }

    @Test
    void aViewIsServedWithANamedKey() {
        shop.source().execute("CREATE VIEW v AS SELECT id, note FROM orders");

        JsonNode preview = shop.preview("{source: {table: 'v', key: ['id']}}");

        assertThat(preview.at("/definition/source/offsetColumn").asString()).isEqualTo("id");
        assertThat(warningCodes(preview)).contains("KEY_NOT_ENFORCED");
    }

    @Test
    void modeOnceNeedsNoOffsetColumn() {
        shop.source().execute("CREATE TABLE codes (code CHAR(3) PRIMARY KEY)");

        JsonNode preview = shop.preview("{source: {table: 'codes', mode: 'once'}}");

        assertThat(preview.at("/definition/source/offsetColumn").isNull()).isTrue();
        assertThat(warningCodes(preview)).isEmpty();
        assertThat(warningCodes(shop.preview("{source: {mode: 'once', offsetColumn: 'id'}}")))
                .containsExactly("OFFSET_UNUSED");
    }

    @Test
    void theIndexThatAWarningGivesEndsTheWarning() {
        shop.source().execute("CREATE TABLE `odd``one` (id INT PRIMARY KEY, `made at` BIGINT NOT NULL)");
        String fields = "{source: {table: 'odd`one', offsetColumn: 'made at', offsetUnit: 'ms'}}";

        String message = shop.preview(fields)
                .path("warnings")
                .valueStream()
                .filter(warning -> warning.path("code").asString().equals("OFFSET_NOT_INDEXED"))
                .findFirst()
                .orElseThrow()
                .path("message")
                .asString();
        shop.source().execute(message.substring(message.indexOf("CREATE INDEX")));

        assertThat(warningCodes(shop.preview(fields))).doesNotContain("OFFSET_NOT_INDEXED");
    }

    @Test
    void aReadOnlySourceIsWarnedOf() {
        assertThat(warningCodes(shop.preview("{}"))).doesNotContain("SOURCE_READ_ONLY");

        try (Server server = Servers.startPrivate(
                        Engine.MYSQL, ServerOptions.forTests().withFlags("--read-only=ON"));
                Shop replica = Shop.open(
                        api, server.newDatabase(), shop.source().server().newDatabase())) {
            assertThat(warningCodes(replica.preview("{}"))).contains("SOURCE_READ_ONLY");
        }
    }

    @Test
    void theSourceTableCannotBeItsOwnTarget() {
        String writer = api.addTarget(shop.source());

        assertProblem(
                shop.tryRegister("{target: {connection: '%s'}}".formatted(writer)), 422, "target.table", "itself");
        assertThat(shop.preview("{target: {connection: '%s', table: 'copy'}}".formatted(writer))
                        .at("/tables/0/targetDdl")
                        .asString())
                .contains("`copy`");
    }
}

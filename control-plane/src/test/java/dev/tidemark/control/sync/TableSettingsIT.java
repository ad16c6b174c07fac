package dev.tidemark.control.sync;

import static dev.tidemark.control.Shop.json;
import static dev.tidemark.control.Shop.warningCodes;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.control.run.Drill;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Tables;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

@Execution(ExecutionMode.CONCURRENT)
class TableSettingsIT {
    @AutoClose
    private final Shop shop = Shop.open();

    @Test
    void oneValueHasOneHashInEveryTableAndEngineAndIsInNoPreview() {
        shop.source()
                .execute(
                        "CREATE TABLE users (id INT PRIMARY KEY, note TEXT CHARACTER SET latin1, PasswordHash CHAR(9)) SELECT 1 id, 'first' note");
        Database postgres = Servers.postgres().newDatabase();
        postgres.execute("CREATE TABLE orders (id int PRIMARY KEY, note text); INSERT INTO orders VALUES (1, 'first')");

        JsonNode all = shop.preview("{source: {table: null, tablePattern: '.*', masks: {NOTE: 'Hash '}}}");
        JsonNode other = shop.preview("{source: {connection: '%s', masks: {note: 'hash'}}}"
                .formatted(shop.api().addConnection(postgres.name(), postgres, postgres.writer())));

        String hash = other.at("/tables/0/sampleRows/0/note").asString();
        assertThat(hash).matches("[0-9a-f]{64}");
        assertThat(all.path("tables")
                        .valueStream()
                        .map(table -> table.at("/sampleRows/0/note").asString()))
                .containsExactly(hash, hash);
        assertThat(all.toString()).doesNotContain("first");
        assertThat(all.at("/warnings/0").toString()).contains("COLUMNS_LOOK_SECRET", "PasswordHash", ".users");
    }

    @Test
    void aPreviewOfAChangeNamesEveryTableThatWouldLoseRows() {
        shop.source().execute("CREATE TABLE u LIKE orders; CREATE TABLE v LIKE orders");
        shop.target()
                .execute(
                        "CREATE TABLE kept (id numeric(20) PRIMARY KEY, note text, updated_at timestamp); INSERT INTO kept VALUES (9)");
        shop.register("{source: {table: null, tablePattern: '.*'}, target: {schema: '{database}'}}");
        patiently()
                .until(() -> shop.target()
                                .query("SELECT 1 FROM pg_tables WHERE schemaname = '%s'"
                                        .formatted(shop.source().name()))
                                .size()
                        == 3);
        String route = shop.syncPath() + "/preview";

        JsonNode filtered =
                shop.api().post(route, json("{source: {where: 'id > 1'}, overrides: {v: {deletes: 'ignore'}}}"));
        JsonNode moved = shop.api().post(route, json("{overrides: {u: {target: {schema: 'public', table: 'kept'}}}}"));

        assertThat(filtered.path("needsReload").asBoolean()).isTrue();
        assertThat(filtered.findValuesAsString("removesRows")).containsExactly("true", "true", "false");
        assertThat(moved.path("tables"))
                .singleElement()
                .satisfies(table -> assertThat(table.toString()).contains("public.kept", "\"overwritesRows\":true"));
        assertThat(shop.api()
                        .send("PATCH", shop.syncPath(), json("{source: {where: 'id > 1'}}"))
                        .body())
                .contains(".orders, ", ".u, ", ".v that", "will be removed");
        assertThat(shop.api().post(route, json("{pollInterval: '5s'}")).toString())
                .isEqualTo("{\"needsReload\":false,\"tables\":[]}");
        assertThat(warningCodes(shop.preview(
                        "{name: 'x%s', target: {table: 'kept'}, deletes: 'delete'}".formatted(shop.syncName()))))
                .contains("ROWS_WILL_BE_REMOVED");
    }

    @Test
    void aChangeThatOneTableRefusesClearsNoValueInAnother() {
        shop.source().execute("CREATE TABLE users (note VARCHAR(9) PRIMARY KEY) SELECT 'first' note");
        shop.register("{source: {table: null, tablePattern: '.*'}}");
        Tables.awaitEqual(shop.source(), shop.target(), "orders");
        Tables.awaitEqual(shop.source(), shop.target(), "users");
        shop.api().post(shop.syncPath() + "/pause");
        shop.awaitState("PAUSED");

        var refused = shop.api().send("PATCH", shop.syncPath(), json("{source: {masks: {note: 'hash'}}}"));

        assertThat(refused.status()).isEqualTo(422);
        assertThat(refused.body()).contains("users_pkey", "masked");
        assertThat(shop.target().query("SELECT 1 FROM orders WHERE note = 'first'"))
                .hasSize(1);
    }

    @Test
    void aCopyIsStillKnownAfterAChangeOfItsFilter() {
        shop.register("{}");
        Tables.awaitEqual(shop.source(), shop.target(), "orders");
        String label = "SELECT obj_description('orders'::regclass)";
        var unfiltered = shop.target().query(label);

        shop.api().send("PATCH", shop.syncPath() + "?reload=true", json("{source: {where: 'id > 0'}}"));
        patiently().until(() -> !shop.target().query(label).equals(unfiltered));

        assertThat(shop.target().query(label).toString()).contains("Tidemark copy");
    }

    @Test
    void outsideItsHoursASyncLeavesItsSourceAlone() {
        LocalTime later = LocalTime.now(ZoneOffset.UTC).plusHours(3);
        DateTimeFormatter time = DateTimeFormatter.ofPattern("HH:mm");
        Drill drill = new Drill(shop);
        shop.register("{schedule: {window: '%s-%s', zone: 'UTC'}}"
                .formatted(time.format(later), time.format(later.plusHours(1))));

        shop.awaitState("PAUSED");
        drill.resume();
        assertThat(drill.sync().path("restsUntil").isString()).isTrue();
        assertThat(drill.lag().path("rowsBehind").isNull())
                .as("it would take a query to know")
                .isTrue();
        assertThat(drill.events()).noneMatch(event -> event.startsWith("JOB_STARTED"));

        // This run is due, and ends once the target is equal.
        shop.patch("{schedule: {window: null, cron: '%d * * * *'}}"
                .formatted(later.minusMinutes(1).getMinute()));
        Tables.awaitEqual(shop.source(), shop.target(), "orders");
        shop.awaitState("PAUSED");
        assertThat(drill.lag().path("equalAsOf").isString()).isTrue();
        patiently()
                .until(() -> shop.source()
                        .query("SELECT 1 FROM information_schema.PROCESSLIST WHERE USER = '%s'"
                                .formatted(shop.source().reader().username()))
                        .isEmpty());

        drill.insert();
        shop.patch("{schedule: null}");
        drill.awaitEqual();
    }
}

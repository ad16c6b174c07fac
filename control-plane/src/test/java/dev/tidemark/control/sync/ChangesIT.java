package dev.tidemark.control.sync;

import static dev.tidemark.control.Problems.assertProblem;
import static dev.tidemark.control.Shop.json;
import static dev.tidemark.control.Shop.warningCodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.testkit.Reply;
import dev.tidemark.testkit.Service;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code PUT} and {@code PATCH} do to a definition. {@link PositionsIT} follows the rows. */
class ChangesIT {
    @AutoClose
    private final Shop shop = Shop.open();

    private final Service api = shop.api();
    private final String path = shop.syncPath();

    @Test
    void putCreatesAndThenReplaces() {
        Reply created = api.send("PUT", path, shop.definition("{batchRows: 5}").without("name"));
        assertThat(created.status()).as(created.body()).isEqualTo(201);

        JsonNode replaced = api.put(path, shop.definition("{failAfter: '10m'}"));

        assertThat(replaced.get("id")).isEqualTo(created.json().get("id"));
        assertThat(replaced.path("batchRows").asInt()).isEqualTo(20_000);
        assertThat(replaced.path("failAfter").asString()).isEqualTo("10m");
        assertThat(definition(api.put(path, replaced))).isEqualTo(definition(replaced));
        assertProblem(api.send("PUT", "/syncs/absent", shop.definition("{}")), 404, null, "absent");
    }

    @Test
    void patchChangesOnlyWhatItNames() {
        JsonNode before = shop.register("{batchRows: 5, splitRows: 50}");

        JsonNode after = shop.patch("{settleTime: '5m', batchRows: null, source: {timeZone: '+8:00'}}");

        ObjectNode expected = definition(before).put("settleTime", "5m").put("batchRows", 20_000);
        expected.withObject("source").put("timeZone", "+08:00");
        assertThat(definition(after)).isEqualTo(expected);
        assertProblem(api.send("PATCH", path, json("{paralelism: null}")), 400, "paralelism", "parallelism");
    }

    @Test
    void aRenamedSyncKeepsItsIdAndFreesItsName() {
        String id = shop.register("{}").path("id").asString();
        String renamed = shop.syncName() + "-2";

        shop.patch("{name: '%s'}".formatted(renamed));

        assertThat(api.get("/syncs/" + renamed).path("id").asString()).isEqualTo(id);
        assertThat(shop.register("{target: {table: 'other'}}").path("id").asString())
                .isNotEqualTo(id);
        assertProblem(api.send("PATCH", path, json("{name: '%s'}".formatted(renamed))), 409, "name", renamed);
    }

    @Test
    void aChangeThatVoidsThePositionNeedsAReload() {
        JsonNode before = shop.register("{}");

        assertProblem(tryPatch("{source: {offsetColumn: 'id'}}"), 409, "source.offsetColumn", "reload=true");
        assertProblem(
                tryPatch("{source: {key: ['id', 'updated_at']}, target: {table: 'b'}}"),
                409,
                "source.key",
                "reload=true");
        assertProblem(tryPatch("{source: {mode: 'once'}}"), 409, "source.mode", "reload=true");
        assertProblem(tryPatch("{source: {startFrom: 'latest'}}"), 409, "source.startFrom", "reload=true");
        assertProblem(tryPatch("{target: {table: 'other'}}"), 409, "target.table", "reload=true");
        assertThat(definition(api.get(path))).isEqualTo(definition(before));

        JsonNode reloaded =
                api.patch(path + "?reload=true", json("{source: {offsetColumn: 'id'}, repairEvery: 'off'}"));
        assertThat(warningCodes(reloaded)).contains("UPDATES_NOT_SEEN");
    }

    @Test
    void applyingTheSameDefinitionKeepsItsChoicesAndRenewsItsWarnings() {
        shop.source().execute("ALTER TABLE orders DROP KEY updated_at");
        assertThat(shop.register("{repairEvery: 'off'}").path("warnings").toString())
                .contains("CREATE INDEX");
        shop.source().execute("ALTER TABLE orders ADD KEY (updated_at)");

        JsonNode again = api.put(path, shop.definition("{repairEvery: 'off'}"));
        assertThat(again.at("/source/offsetColumn").asString()).isEqualTo("id");
        assertThat(again.path("warnings").toString()).doesNotContain("CREATE INDEX");
    }

    @Test
    void tuningNeedsNoDatabase() {
        shop.register("{}");
        shop.source()
                .execute("ALTER USER %s ACCOUNT LOCK"
                        .formatted(shop.source().reader().username()));

        assertThat(shop.patch("{parallelism: 1}").path("parallelism").asInt()).isEqualTo(1);
        assertProblem(tryPatch("{}"), 422, "source.connection", "login");
    }

    @Test
    void concurrentRequestsLeaveOneOutcome() {
        assertThat(together(List.of("{}", "{}", "{}", "{}"), shop::tryRegister))
                .containsExactlyInAnyOrder(201, 409, 409, 409);

        assertThat(together(
                        List.of("{parallelism: 1}", "{splitRows: 7}", "{batchRows: 8}", "{failAfter: '9s'}"),
                        this::tryPatch))
                .containsOnly(200);
        assertThat(definition(api.get(path)).retain("parallelism", "splitRows", "batchRows", "failAfter"))
                .isEqualTo(json("{parallelism: 1, splitRows: 7, batchRows: 8, failAfter: '9s'}"));

        assertThat(together(List.of("DELETE", "PATCH", "DELETE", "PATCH"), method -> api.send(method, path, "{}")))
                .containsOnlyOnce(204)
                .isSubsetOf(200, 204, 404);
        assertThat(shop.syncs()).isEmpty();
    }

    private static List<Integer> together(List<String> inputs, Function<String, Reply> request) {
        return inputs.stream()
                .map(input ->
                        CompletableFuture.supplyAsync(() -> request.apply(input), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(reply -> reply.join().status())
                .toList();
    }

    private Reply tryPatch(String fields) {
        return api.send("PATCH", path, json(fields));
    }

    private static ObjectNode definition(JsonNode sync) {
        return ((ObjectNode) sync.deepCopy()).remove(SyncAnswer.REPORTED);
    }
}

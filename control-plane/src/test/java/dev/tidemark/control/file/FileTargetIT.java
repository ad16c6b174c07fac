package dev.tidemark.control.file;

import static dev.tidemark.control.Problems.assertProblem;
import static dev.tidemark.control.file.FileShop.QUICK;
import static dev.tidemark.control.file.FileShop.assertNoImageTwice;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.control.run.Drill;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.DuckDb;
import dev.tidemark.testkit.Lake;
import dev.tidemark.testkit.Reply;
import dev.tidemark.testkit.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

@Execution(ExecutionMode.CONCURRENT)
class FileTargetIT {
    private final Shop shop = FileShop.open(Service.shared(), "file:");
    private final Drill drill = new Drill(shop);
    private final Database source = shop.source();
    private final Lake orders = FileShop.lake(shop, "orders");

    @AfterEach
    void deleteSyncs() {
        shop.close();
    }

    @Test
    void jsonLinesHoldEachImageOnceWithItsOffset() {
        JsonNode sync = shop.register("{target: {rollEvery: '1s'}, %s}".formatted(QUICK));
        assertThat(sync.at("/target/path").asString()).isEqualTo("orders");

        orders.awaitEqual(source, "orders");

        String connection = "/connections/" + shop.targetName();
        shop.api().put(connection, Map.of("url", "file:./" + source.name() + "/"));
        assertProblem(shop.api().send("PUT", connection, Map.of("url", "file:other")), 409, "url", "another place");

        // The stamp stays, so only the version tells which image is newer.
        source.execute("UPDATE orders SET note = 'again', updated_at = updated_at WHERE id = 3");
        orders.awaitEqual(source, "orders");
        drill.pause();
        drill.insert();
        drill.resume();
        orders.awaitEqual(source, "orders");

        assertThat(orders.images())
                .hasSize(5)
                .allMatch(image -> image.get("_tidemark_offset").equals(image.get("updated_at")));
        assertThat(orders.files(".jsonl"))
                .allMatch(file -> orders.folder()
                        .relativize(file)
                        .toString()
                        .matches("tidemark_date=\\d{4}-\\d\\d-\\d\\d/part-[^/]*"));
    }

    @Test
    void rowsCountAsLagUntilTheirFileIsFinishedAndNoneIsLostBeforeThat() throws IOException {
        shop.register("{target: {rollEvery: '1h'}, parallelism: 1, %s}".formatted(QUICK));
        patiently().until(() -> drill.lag().path("rowsDelivered").asInt() == 3);
        // The first checkpoint falls anywhere in the hour, so it has almost surely not been taken.
        drill.insert();
        patiently().until(() -> drill.lag().path("rowsDelivered").asInt() == 4);
        patiently()
                .untilAsserted(() -> assertThat(drill.lag().path("rowsBehind").asInt())
                        .isEqualTo(4 - orders.images().size()));

        drill.pause();

        orders.assertEqual(source, "orders");
        assertThat(orders.files("")).isEqualTo(orders.files(".jsonl"));

        // A new position finishes the files too.
        drill.resume();
        insertIntoUnfinishedFile();
        shop.api().put(shop.syncPath() + "/offset", Map.of("offset", "latest"));
        orders.awaitEqual(source, "orders");

        // The rows of a file that is taken away too early are written again.
        shop.awaitState("RUNNING");
        Files.delete(insertIntoUnfinishedFile());
        drill.pause();
        assertThat(orders.images()).hasSize(5);
        shop.patch("{target: {rollEvery: '1s'}}");
        drill.resume();
        orders.awaitEqual(source, "orders");
        assertNoImageTwice(orders);
    }

    @Test
    void aSchemaChangeStartsANewFile() {
        shop.register("{target: {format: 'parquet', rollEvery: '1s'}, %s}".formatted(QUICK));
        orders.awaitEqual(source, "orders");
        List<Path> before = orders.files(".parquet");

        source.execute("ALTER TABLE orders ADD total DECIMAL(12,2) NOT NULL DEFAULT 9.5");

        orders.awaitEqual(source, "orders");
        assertThat(orders.parquetTypes())
                .containsEntry("total", "DECIMAL(12,2)")
                .containsEntry("_tidemark_offset", "TIMESTAMP");
        assertThat(DuckDb.query("DESCRIBE FROM '%s'".formatted(before.get(0))))
                .noneMatch(column -> column.contains("total"));
    }

    @Test
    void aDeletedRowGetsAMarkerAndMayComeBack() {
        shop.register("""
                {source: {table: null, tablePattern: 'orders'}, deletes: 'delete', deletesEvery: '1s',
                 target: {path: 'orders', format: 'parquet', originColumns: true, rollEvery: '1s'}, %s}""".formatted(QUICK));
        orders.awaitEqual(source, "orders");

        source.execute("DELETE FROM orders WHERE id = 2");
        orders.awaitEqual(source, "orders");
        source.execute("INSERT INTO orders (id, note) VALUES (2, 'back')");
        orders.awaitEqual(source, "orders");

        assertThat(orders.images())
                .filteredOn(image -> image.get(Lake.DELETED).equals("true"))
                .singleElement()
                .satisfies(marker -> assertThat(marker)
                        .containsEntry("id", "2")
                        .containsEntry("_origin_table", "orders")
                        .containsEntry("note", null));
    }

    @Test
    void modeOnceRollsBySizeAndCountsWhatItReplaced() {
        source.execute(
                "SET sql_mode = ''",
                "ALTER TABLE orders ADD born DATE",
                "INSERT INTO orders (note) SELECT UUID() FROM orders a, orders b, orders c, orders d, orders e",
                "UPDATE orders SET born = '0000-00-00' WHERE id = 1");

        shop.register("{source: {mode: 'once'}, target: {rollSize: '4KB', rollEvery: '1h'}}");

        shop.awaitState("FINISHED");
        orders.assertEqual(source, "orders");
        assertNoImageTwice(orders);
        assertThat(orders.files(""))
                .hasSizeGreaterThan(5)
                .allMatch(file -> file.toFile().length() < 4096 + 200);
        assertThat(Shop.warningCodes(drill.sync())).contains("ZERO_DATE");
    }

    @Test
    void modeCompareWritesOnlyWhatChanged() {
        shop.register("{source: {mode: 'compare'}, target: {format: 'parquet', rollEvery: '1s'}, compareEvery: '1s'}");
        orders.awaitEqual(source, "orders");

        source.execute("UPDATE orders SET note = 'changed' WHERE id = 2");
        orders.awaitEqual(source, "orders");
        drill.insert();
        orders.awaitEqual(source, "orders");

        assertThat(orders.images()).hasSize(5);
    }

    @Test
    void manyTablesStayInFoldersOfTheirOwnWhateverTheyAreCalled() {
        Map<String, String> folders = Map.of("../../up", "%2E.%2F..%2Fup", "a/b", "a%2Fb", "a%2Fb", "a%252Fb");
        folders.keySet()
                .forEach(table -> source.execute(
                        "CREATE TABLE `%s` LIKE orders".formatted(table),
                        "INSERT INTO `%1$s` (note) VALUES ('%1$s')".formatted(table)));

        shop.register("""
                {source: {table: null, tablePattern: '.*', discoveryInterval: '1s'},
                 target: {path: 'raw/{table}', format: 'parquet', rollEvery: '1s'}, %s}""".formatted(QUICK));

        folders.forEach((table, folder) -> FileShop.lake(shop, "raw/" + folder).awaitEqual(source, table));
        source.execute("CREATE TABLE later LIKE orders", "INSERT INTO later (note) VALUES ('later')");
        source.execute("ALTER TABLE orders ADD paid BIT(1) DEFAULT 1");
        FileShop.lake(shop, "raw/later").awaitEqual(source, "later");
        FileShop.lake(shop, "raw/orders").awaitEqual(source, "orders");
    }

    @Test
    void aLinkOutOfTheRootFailsItsSyncAloneEvenIfItAppearsLater(@TempDir Path outside) throws IOException {
        shop.register("{target: {rollEvery: '1s'}, %s}".formatted(QUICK));
        orders.awaitEqual(source, "orders");

        Files.move(orders.folder(), orders.folder().resolveSibling("moved"));
        Files.createSymbolicLink(orders.folder(), outside);
        drill.insert();

        assertThat(drill.awaitFault("FAILED", "TARGET_UNFIT").toString()).contains("outside the root");
        assertThat(outside).isEmptyDirectory();

        try (Shop other = FileShop.open(shop.api(), "file:")) {
            assertThat(other.register("{}").at("/target/path").asString()).isEqualTo("orders");
        }
    }

    @Test
    void whatFilesCannotDoIsRefused(@TempDir Path outside) {
        assertProblem(connect("file:" + outside), 422, "url", "tidemark.files.root");
        assertProblem(connect("s3://lake/raw"), 422, "url", "flink-s3-fs-hadoop");
        assertProblem(shop.tryRegister("{target: {path: '../{table}'}}"), 422, "target.path", "two dots");
        assertProblem(shop.tryRegister("{deletes: 'mark'}"), 422, "deletes", "delete marker");
        assertProblem(
                shop.tryRegister("{source: {connection: '%s'}}".formatted(shop.targetName())),
                422,
                "source.connection",
                "target");
        source.execute("ALTER TABLE orders ADD _Tidemark_Version INT");
        assertProblem(shop.tryRegister("{}"), 422, "source.columns", "_Tidemark_Version");

        assertThat(shop.preview("{source: {columns: ['id']}, target: {format: 'parquet'}}")
                        .findValuesAsString("targetType"))
                .containsExactly("UINT_64");
        assertThat(FileShop.lake(shop, "").folder()).doesNotExist();
    }

    private Path insertIntoUnfinishedFile() {
        drill.insert();
        return patiently()
                .until(
                        () -> orders.files("").stream()
                                .filter(file -> !file.toString().endsWith(".jsonl"))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private Reply connect(String url) {
        return shop.api().send("POST", "/connections", Map.of("name", source.name() + "-other", "url", url));
    }
}

package dev.tidemark.control.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.testkit.Ports;
import dev.tidemark.testkit.Service;
import dev.tidemark.testkit.Shell;
import dev.tidemark.testkit.Shell.Outcome;
import dev.tidemark.testkit.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The commands that speak to a service. */
class CommandsIT {
    private static final String SECOND_SYNC = """
              - name: totals
                source: {connection: shop, table: orders, where: "total > 1 AND '$${x}' <> ''"}
                target: {connection: dw, table: totals}
                pollInterval: PT2S
                repairEvery: off
                deletes: delete
            """;

    @Test
    void aFileRunsAService() throws IOException {
        Company company = Company.open();
        // Its own, since export and prune are about all that a service has.
        try (Service service = Service.startPrivate()) {
            Map<String, String> variables = company.variables();
            variables.putAll(Map.of(
                    "TIDEMARK_URL",
                    service.url(),
                    "TIDEMARK_DATADIR",
                    service.dataDir().toString()));
            var shell = new Shell(variables);
            shell.write("tidemark.yaml", company.file() + SECOND_SYNC);

            assertThat(shell.run("apply", "tidemark.yaml").expect(0).out().lines())
                    .containsExactly("+ connection shop", "+ connection dw", "+ sync shop", "+ sync totals");
            assertThat(shell.run("apply", "tidemark.yaml", "--json")
                            .expect(0)
                            .json()
                            .findValuesAsString("action"))
                    .containsOnly("NONE");
            waitsAndVerifies(shell, company);
            exportsWhatDoesNotDiffer(shell, company);
            changesOnlyAsFarAsItIsAllowed(shell, service, company);
        }
    }

    private static void waitsAndVerifies(Shell shell, Company company) {
        company.shop().execute("DELETE FROM orders WHERE id = 2");
        shell.run("wait", "totals").expect(0);
        Tables.assertEqual(company.shop(), "orders", company.dw(), "totals");

        company.dw().execute("UPDATE totals SET total = 0");
        assertThat(shell.run("verify", "totals").expect(3).out()).contains("1 changed", "CHANGED id=1: total");
        shell.run("verify", "totals", "--repair").expect(0);
        Tables.assertEqual(company.shop(), "orders", company.dw(), "totals");

        assertThat(shell.run("wait", "shop", "--timeout", "50ms", "--json")
                        .expect(7)
                        .json()
                        .at("/error/code")
                        .asString())
                .isEqualTo("TIMEOUT");
        assertThat(shell.run("status").expect(0).out()).containsPattern("totals +RUNNING");
    }

    private static void exportsWhatDoesNotDiffer(Shell shell, Company company) {
        String exported = shell.run("export").expect(0).out();
        shell.write("exported.yaml", exported);

        assertThat(exported)
                .contains("pollInterval: 2s", "$${x}", "email: hash")
                .doesNotContain("parallelism", "offsetColumn")
                .doesNotContainPattern("(?m)^ +password");
        assertThat(Definitions.parse(exported.getBytes(UTF_8), Map.of()).connections())
                .extracting(connection -> connection.path("url").asString())
                .containsExactly(company.dw().url(), company.shop().url());
        assertThat(shell.run("diff", "exported.yaml", "--prune").expect(0).out())
                .isEqualTo("No changes.\n");
    }

    private static void changesOnlyAsFarAsItIsAllowed(Shell shell, Service service, Company company) {
        String changed =
                company.file() + SECOND_SYNC.replace("total > 1", "total > 100").replace("PT2S", "3s");
        shell.write("wrong.yaml", changed.replace("${DW_PASSWORD}", "guessed-secret"));
        assertThat(shell.run("diff", "wrong.yaml").expect(3).out())
                .contains("~ connection dw", "password: differs", "pollInterval: 2s -> 3s", "--reload")
                .doesNotContain("guessed-secret", "sync shop");

        shell.write("tidemark.yaml", changed);
        assertThat(shell.run("apply", "tidemark.yaml").expect(4).err())
                .contains("sync totals", "Rows of totals", "--reload");
        assertThat(service.get("/syncs/totals").path("pollInterval").asString()).isEqualTo("2s");

        service.post("/connections", Map.of("name", "spare", "url", "file:spare"));
        assertThat(shell.run("apply", "tidemark.yaml", "--reload", "--prune")
                        .expect(0)
                        .out()
                        .lines())
                .containsSubsequence("~ sync totals", "    pollInterval: 2s -> 3s", "- connection spare");
        assertThat(service.get("/syncs/totals").at("/source/where").asString()).startsWith("total > 100");

        service.post("/syncs/shop/pause");
        assertThat(shell.run("wait", "shop").expect(6).err()).contains("It is PAUS");
    }

    @Test
    void whatGoesWrongHasItsCodeAndShowsNoSecret() {
        var shell = new Shell(Map.of("TIDEMARK_URL", Service.shared().url()));
        shell.write("file.yaml", "connections: [{name: a, password: '${NOT_SET_ANYWHERE}'}]");

        List<Outcome> outcomes = List.of(
                shell.run("apply", "file.yaml").expect(2),
                shell.run("status", "--tokn=the-secret").expect(2),
                shell.run("status", "--token", "the-secret").expect(5),
                shell.run("status", "--url", "127.0.0.1:" + Ports.free()).expect(5));

        assertThat(outcomes.get(0).err()).contains("NOT_SET_ANYWHERE");
        assertThat(outcomes).noneMatch(outcome -> (outcome.out() + outcome.err()).contains("the-secret"));
    }

    @Test
    void identicalPutsAtOnceAllSucceed() {
        try (Shop shop = Shop.open()) {
            String name = shop.sourceName() + "-again";
            var account = shop.source().reader();
            var connection =
                    Map.of("url", shop.source().url(), "username", account.username(), "password", account.password());

            assertThat(statusesOfPuts(shop.api(), "/connections/" + name, connection))
                    .containsExactlyInAnyOrder(201, 200, 200, 200);
            assertThat(statusesOfPuts(shop.api(), shop.syncPath(), shop.definition("{}")))
                    .containsExactlyInAnyOrder(201, 200, 200, 200);
            JsonNode spelledOut = shop.definition(
                    "{source: {key: ['id'], offsetColumn: 'updated_at', mode: 'incremental'}, target: {table: 'orders'}}");
            assertThat(shop.api()
                            .post(shop.syncPath() + "/diff", spelledOut)
                            .path("action")
                            .asString())
                    .isEqualTo("NONE");
        }
    }

    private static List<Integer> statusesOfPuts(Service api, String path, Object body) {
        List<CompletableFuture<Integer>> sent = IntStream.range(0, 4)
                .mapToObj(each -> CompletableFuture.supplyAsync(
                        () -> api.send("PUT", path, body).status(), task -> new Thread(task).start()))
                .toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }
}

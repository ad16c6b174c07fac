package dev.tidemark.control.security;

import static dev.tidemark.control.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.control.run.Drill;
import dev.tidemark.testkit.Account;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Reply;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import dev.tidemark.testkit.Tables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AuthenticationIT {
    private static final String ADMIN = "admin-token-0123456789abcdef";
    private static final String VIEWER = "viewer-token-0123456789abcdef";
    private static final String PASSWORD = "correct horse battery";

    @AutoClose
    private static final Service API = Service.startPrivate(
            "--tidemark.security.tokens.deploy.secret=" + ADMIN,
            "--tidemark.security.tokens.deploy.role=admin",
            "--tidemark.security.tokens.monitor.secret=" + VIEWER,
            "--tidemark.security.users.operator.password=" + PASSWORD,
            "--tidemark.security.users.operator.role=ADMIN");

    @Test
    void everyDocumentedRouteIsGuarded() {
        API.get("/v3/api-docs").path("paths").forEachEntry((template, operations) -> {
            if (template.equals("/session")) {
                return;
            }
            String path = template.replaceAll("\\{\\w+}", "any");
            for (String verb : operations.propertyNames()) {
                String method = verb.toUpperCase(Locale.ROOT);
                assertProblem(API.send(method, path, null), 401, null, "Bearer");
                assertProblem(withToken(method, path, ADMIN + "x"), 401, null);
                assertThat(withToken(method, path, VIEWER).status() == 403)
                        .as(method + path)
                        .isEqualTo(!method.equals("GET"));
                assertThat(withToken(method, path, ADMIN).status())
                        .as(method + path)
                        .isIn(200, 400, 404);
            }
        });
    }

    @Test
    void aViewerGetsNoValueOfARow() {
        Database source = Servers.mysql().newDatabase();
        Database target = Servers.postgres().newDatabase();
        source.execute("CREATE TABLE t (email VARCHAR(20) PRIMARY KEY, n INT) SELECT 'kim@example.com' email, 1 n");
        for (var side : Map.of("from", source, "to", target).entrySet()) {
            Account account = side.getValue().writer();
            asAdmin(
                    "POST",
                    "/connections",
                    Map.of(
                            "name",
                            side.getKey(),
                            "url",
                            side.getValue().url(),
                            "username",
                            account.username(),
                            "password",
                            account.password()));
        }
        asAdmin(
                "POST",
                "/syncs",
                Shop.json(
                        "{name: 'people', compareEvery: 'off', source: {connection: 'from', table: 't'}, target: {connection: 'to'}}"));
        Tables.awaitEqual(source, target, "t");
        target.execute("DELETE FROM t; ALTER TABLE t ADD CHECK (n = 0)");

        asAdmin("POST", "/syncs/people/verifications", Map.of());
        Drill.patiently()
                .until(() -> withToken("GET", "/syncs/people/verifications", ADMIN)
                        .body()
                        .contains("FINISHED"));
        asAdmin("POST", "/syncs/people/verifications", Map.of("repair", true));

        for (String path : List.of("/syncs/people", "/syncs", "/syncs/people/events", "/syncs/people/verifications")) {
            Drill.patiently().until(() -> withToken("GET", path, ADMIN).body().contains("kim@example.com"));
            assertThat(withToken("GET", path, VIEWER).body()).doesNotContain("kim@");
        }
        assertThat(withToken("GET", "/syncs/people", VIEWER).body()).contains("TARGET_REJECTED_ROW");
        asAdmin("DELETE", "/syncs/people", null);
    }

    @Test
    void healthIsOpenAndMetricsAreNot() {
        assertThat(API.send("GET", "/actuator/health", null).status()).isEqualTo(200);
        assertThat(API.send("HEAD", "/actuator/health", null).status()).isEqualTo(200);
        assertThat(API.send("GET", "/actuator/prometheus", null).status()).isEqualTo(401);
        assertThat(withToken("GET", "/actuator/prometheus", VIEWER).status()).isEqualTo(200);
    }

    @Test
    void aTokenOpensNoSession() {
        Reply reply = withToken("GET", "/session", VIEWER);

        assertThat(reply.json().path("role").asString()).isEqualTo("VIEWER");
        assertThat(reply.headers().firstValue("Set-Cookie")).isEmpty();
    }

    @Test
    void aPersonSignsInAndOut() {
        assertProblem(signIn("operator", "wrong"), 401, "password");
        assertProblem(signIn("nobody", PASSWORD), 401, "password");

        String setCookie =
                signIn("Operator", PASSWORD).headers().firstValue("Set-Cookie").orElseThrow();
        String cookie = setCookie.substring(0, setCookie.indexOf(';'));

        assertThat(setCookie).contains("HttpOnly", "SameSite=Strict");
        assertThat(API.send("DELETE", "/syncs/any", null, "Cookie", cookie).status())
                .isEqualTo(404);
        assertProblem(
                API.send("DELETE", "/syncs/any", null, "Cookie", cookie, "Origin", "https://other.example"),
                403,
                null,
                "Origin");

        API.send("DELETE", "/session", null, "Cookie", cookie);
        assertThat(API.send("GET", "/syncs", null, "Cookie", cookie).status()).isEqualTo(401);
        assertThat(API.log()).doesNotContain(ADMIN, VIEWER, PASSWORD);
    }

    private static void asAdmin(String method, String path, Object body) {
        Reply reply = API.send(method, path, body, "Authorization", "Bearer " + ADMIN);
        assertThat(reply.status()).as(reply.body()).isBetween(200, 204);
    }

    private static Reply signIn(String username, String password) {
        return API.send("POST", "/session", Map.of("username", username, "password", password));
    }

    private static Reply withToken(String method, String path, String token) {
        return API.send(method, path, null, "Authorization", "Bearer " + token);
    }
}

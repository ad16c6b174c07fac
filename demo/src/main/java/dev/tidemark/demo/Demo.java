package dev.tidemark.demo;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.MissingProgramException;
import dev.tidemark.testkit.Ports;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Starts MySQL, PostgreSQL and Tidemark, and syncs a shop's orders. All of it ends with this JVM. */
public final class Demo {
    private static final int PAST_ORDERS = 300_000;
    private static final int USUAL_PORT = 8080;

    private static final String SYNC = """
            {"name": "orders", "source": {"connection": "shop", "table": "orders"},
                               "target": {"connection": "warehouse"}}""";

    private final PrintStream out;
    final Database source;
    final Database target;
    final Shop shop;
    private final Service service;

    Demo(PrintStream out, int pastOrders, int port) {
        this.out = out;
        out.printf("Starting MySQL with a shop of %,d orders%n", pastOrders);
        source = Servers.startPrivate(Engine.MYSQL, ServerOptions.forDemo()).newDatabase("shop");
        shop = new Shop(source, pastOrders);
        out.println("Starting PostgreSQL");
        target = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forDemo()).newDatabase("warehouse");
        out.println("Starting Tidemark");
        service = Service.startPrivate(port, List.of("-Xmx1g"), List.of());
        service.addConnection("shop", source, source.reader());
        service.addConnection("warehouse", target, target.writer());
        shop.open();
        out.printf("%nPOST /syncs%n%s%n%n", SYNC);
        service.post("/syncs", SYNC);
    }

    public static void main(String[] arguments) throws InterruptedException {
        if (arguments.length > 0) {
            exit("scripts/demo takes no arguments.");
        }
        try {
            Demo demo = new Demo(System.out, PAST_ORDERS, Ports.isFree(USUAL_PORT) ? USUAL_PORT : Ports.free());
            demo.showCatchingUp();
            demo.showDeleteArriving();
            demo.showAddresses();
            while (true) {
                Thread.sleep(10_000);
                demo.showLag();
            }
        } catch (MissingProgramException e) {
            exit(e.getMessage());
        } catch (UncheckedIOException | IllegalStateException | AssertionError e) {
            exit("The demo has stopped. " + e.getMessage());
        }
    }

    private static void exit(@Nullable String message) {
        System.err.println(message);
        System.exit(1);
    }

    void showCatchingUp() throws InterruptedException {
        JsonNode lag;
        do {
            Thread.sleep(1000);
            lag = showLag();
            // The shop never pauses, so there are always a few rows on their way.
        } while (!lag.path("phase").asString("").equals("TAILING")
                || lag.path("rowsBehind").asLong(Long.MAX_VALUE) > 200);
    }

    /** No poll can see a delete, and the sync has no setting for it. */
    void showDeleteArriving() throws InterruptedException {
        out.printf("%nDELETE FROM orders WHERE id = 1%n");
        source.execute("DELETE FROM orders WHERE id = 1");
        Instant deletedAt = Instant.now();
        while (!target.value("SELECT count(*) FROM orders WHERE id = 1").equals("0")) {
            Thread.sleep(1000);
            showLag();
        }
        out.printf(
                "The order left PostgreSQL after %d s.%n",
                Duration.between(deletedAt, Instant.now()).toSeconds());
    }

    private JsonNode showLag() {
        JsonNode lag = service.get("/syncs/orders/lag");
        if (lag.path("state").asString().equals("FAILED")) {
            throw new IllegalStateException(service.get("/syncs/orders").path("error") + " See " + service.logFile());
        }
        out.printf(
                "%-9s %-8s %9s rows behind %8s s behind %9s rows delivered%n",
                lag.path("state").asString(),
                lag.path("phase").asString(""),
                figure(lag.path("rowsBehind"), "%,.0f"),
                figure(lag.path("secondsBehind"), "%,.1f"),
                figure(lag.path("rowsDelivered"), "%,.0f"));
        return lag;
    }

    private static String figure(JsonNode number, String format) {
        return number.isNumber() ? format.formatted(number.asDouble()) : "?";
    }

    void showAddresses() {
        out.printf(
                """

                The orders are in PostgreSQL, and the shop keeps writing.

                  The dashboard %9$s
                                This link signs you in once. After that, give the token in %10$s
                  Try the API   %1$s/swagger-ui.html, when you are signed in
                  In a shell    api() { curl --oauth2-bearer "$(cat %10$s)" "%1$s$@"; }
                  The lag       api /syncs/orders/lag
                  Pause         api /syncs/orders/pause -X POST
                  Resume        api /syncs/orders/resume -X POST
                  The source    mysql -h %2$s -P %3$d -u %4$s shop
                  The target    psql postgresql://%5$s:%6$s@%2$s:%7$d/warehouse
                  The log       %8$s

                Ctrl-C stops everything and deletes the data.
                %n""",
                service.url(),
                Ports.LOOPBACK,
                source.server().port(),
                source.server().admin().username(),
                target.server().admin().username(),
                target.server().admin().password(),
                target.server().port(),
                service.logFile(),
                service.signInLink(),
                service.tokenFile());
    }
}

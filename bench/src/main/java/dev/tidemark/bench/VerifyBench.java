package dev.tidemark.bench;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Tables;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "verify",
        description = "Times a verification, a search for deletes and a repair beside bare checksums.")
public final class VerifyBench implements Callable<Integer> {
    enum Target {
        POSTGRES,
        MYSQL
    }

    private static final int DAMAGED = 100;
    private static final String COLUMNS =
            "id, customer_id, order_no, status, quantity, amount, weight, city, note, ship_date, created_at, updated_at";

    @Option(names = "--rows", converter = Count.class, description = "Rounded up to a thousand.")
    int rows = 3_000_000;

    @Option(names = "--target", split = ",", description = "postgres, mysql or both.")
    List<Target> targets = List.of(Target.values());

    private final Report report =
            new Report("Target", "Work", "Seconds", "Of both checksums", "Source sent, kB", "Rows written");

    @Override
    public Integer call() throws IOException {
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks())) {
            Database source = Shape.ORDERS.fill(mysql, rows);
            report.ranOn(source);
            for (Target kind : targets) {
                try (Server server = Servers.startPrivate(Engine.valueOf(kind.name()), ServerOptions.forBenchmarks())) {
                    Database target = server.newDatabase();
                    report.ranOn(target);
                    try (MeasuredSync sync = new MeasuredSync(source, target, false)) {
                        measure(source, target, sync, targets.indexOf(kind));
                    }
                }
            }
        }
        report.print();
        return 0;
    }

    private void measure(Database source, Database target, MeasuredSync sync, int run) {
        Report.progress("Loading into " + target.server());
        sync.register("orders", "updated_at", Map.of("deletes", "delete", "deletesEvery", "1d"));
        sync.awaitCaughtUp();
        // The first reading of a new table also writes to it, which neither side is to pay for.
        checksumSeconds(target);
        Run measured = new Run(source, target, checksumSeconds(source) + checksumSeconds(target));
        report.add(measured.targetName(), "Bare checksums", measured.bareSeconds, "1.00", 0, 0);

        measured.time("Verify equal tables", 0, () -> sync.verify(false));

        target.execute("UPDATE orders SET quantity = -1 WHERE id IN " + scattered(2 * run));
        measured.time("Mend 100 changes", DAMAGED, () -> sync.verify(true));

        source.execute("DELETE FROM orders WHERE id IN " + scattered(2 * run + 1));
        measured.time("Find 100 deletes", DAMAGED, sync::searchForDeletes);

        Report.progress("Comparing");
        Tables.assertEqual(source, target, "orders");
    }

    private String scattered(int shift) {
        return IntStream.range(0, DAMAGED)
                .mapToObj(at -> "" + ((long) at * rows / DAMAGED + 1 + shift))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    static double checksumSeconds(Database database) {
        String hash = database.isPostgres()
                ? "('x' || left(md5(concat_ws(',', %s)), 15))::bit(60)::int8"
                : "CAST(CONV(LEFT(MD5(CONCAT_WS(',', %s)), 15), 16, 10) AS UNSIGNED)";
        long start = System.nanoTime();
        database.value("SELECT sum(" + hash.formatted(COLUMNS) + ") FROM orders");
        return (System.nanoTime() - start) / 1e9;
    }

    private final class Run {
        final Database source;
        final Database target;

        final double bareSeconds;

        Run(Database source, Database target, double bareSeconds) {
            this.source = source;
            this.target = target;

            this.bareSeconds = bareSeconds;
        }

        String targetName() {
            return target.isPostgres() ? "PostgreSQL" : "MySQL";
        }

        void time(String work, long differences, Supplier<JsonNode> comparison) {
            long sentBefore = bytesSent();
            JsonNode ended = comparison.get();
            long sent = bytesSent() - sentBefore;
            long found = sum(ended, "missing", "changed", "extra");
            long written = sum(ended, "rewritten", "removed");
            if (found != differences || written != differences) {
                throw new IllegalStateException("There were " + differences + " differences, but: " + ended);
            }
            double seconds = Duration.between(instant(ended, "requestedAt"), instant(ended, "endedAt"))
                            .toMillis()
                    / 1e3;
            report.add(
                    targetName(),
                    work,
                    seconds,
                    String.format(Locale.ROOT, "%.2f", seconds / bareSeconds),
                    sent / 1000,
                    written);
        }

        private long bytesSent() {
            return Long.parseLong(String.valueOf(
                    source.query("SHOW GLOBAL STATUS LIKE 'Bytes_sent'").get(0).get(1)));
        }
    }

    private static long sum(JsonNode answer, String... fields) {
        return Stream.of(fields).mapToLong(field -> answer.path(field).asLong()).sum();
    }

    private static Instant instant(JsonNode answer, String field) {
        return Instant.parse(answer.path(field).asString());
    }
}

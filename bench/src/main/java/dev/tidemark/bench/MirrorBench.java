package dev.tidemark.bench;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "mirror",
        description = "Times each kind of change to a database of 50,000 rows in 16 tables, with no setting.")
public final class MirrorBench implements Callable<Integer> {
    private static final String STAMP =
            "stamp TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3), KEY (stamp)";
    private static final int TABLES = 16;
    private static final int LONGEST_REST_MILLIS = 12_000;

    /** @param sql has {@code $n} for a number that is new in each round */
    private record Change(String name, String table, boolean inTarget, String sql) {}

    private static final List<Change> CHANGES = List.of(
            new Change("A delete", "stamped", false, "DELETE FROM stamped WHERE id = $n"),
            new Change(
                    "An update that keeps its stamp",
                    "stamped",
                    false,
                    "UPDATE stamped SET note = 'x', stamp = stamp WHERE id = 500 + $n"),
            new Change(
                    "An update of a table without a stamp",
                    "plain",
                    false,
                    "UPDATE plain SET note = 'x' WHERE id = $n"),
            new Change("A cascade", "child", false, "DELETE FROM plain WHERE id = 100 + $n"),
            new Change(
                    "A changed key",
                    "stamped",
                    false,
                    "UPDATE stamped SET id = -id, stamp = stamp WHERE id = 900 + $n"),
            new Change("A back-dated row", "stamped", false, "INSERT INTO stamped VALUES (-$n, 'old', '2001-01-01')"),
            new Change(
                    "An update of a table without a key",
                    "keyless",
                    false,
                    "UPDATE keyless SET note = 'x' WHERE id = $n"),
            new Change(
                    "TRUNCATE and refill",
                    "nightly",
                    false,
                    "TRUNCATE nightly; INSERT INTO nightly SELECT i, '$n' FROM numbers.n WHERE i <= 2000"),
            new Change(
                    "A swapped table",
                    "swapped",
                    false,
                    "CREATE TABLE numbers.next LIKE swapped; INSERT INTO numbers.next SELECT id, '$n' FROM swapped;"
                            + " RENAME TABLE swapped TO numbers.old$n, numbers.next TO swapped"),
            new Change(
                    "A row changed in the target", "plain", true, "UPDATE plain SET note = 'damaged' WHERE id = 7000"),
            new Change("An emptied target table", "child", true, "TRUNCATE child"));

    @Option(names = "--rounds", description = "How often each change is made, after a rest of random length.")
    int rounds = 3;

    @Override
    public Integer call() throws InterruptedException {
        Report report = new Report("Change", "Median, s", "Longest, s");
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forBenchmarks())) {
            Database source = fill(mysql.newDatabase());
            Database target = postgres.newDatabase();
            report.ranOn(source);
            report.ranOn(target);
            try (MeasuredSync sync = new MeasuredSync(source, target, false)) {
                sync.registerAllTablesWithDefaults();
                sync.awaitEqualAsOf(Instant.now());
                Random random = new Random(1);
                for (Change change : CHANGES) {
                    List<Double> seconds = new ArrayList<>();
                    for (int round = 1; round <= rounds; round++) {
                        Thread.sleep(random.nextInt(LONGEST_REST_MILLIS));
                        seconds.add(time(change, round, source, target));
                    }
                    Delays delays = new Delays(seconds.stream().sorted().toList());
                    report.add(change.name(), delays.percentile(50), delays.percentile(100));
                }
            }
        }
        report.print();
        return 0;
    }

    private static double time(Change change, int round, Database source, Database target) {
        (change.inTarget() ? target : source).execute(change.sql().replace("$n", "" + round));
        long began = System.nanoTime();
        String all = "SELECT id, note FROM %s ORDER BY id, note".formatted(change.table());
        List<?> wanted = source.query(all);
        Waiting.until(change.name() + " has arrived")
                .until(() -> target.query(all).equals(wanted));
        return Waiting.secondsSince(began);
    }

    private static Database fill(Database source) {
        source.execute("""
                CREATE DATABASE numbers; SET cte_max_recursion_depth = 16000;
                CREATE TABLE numbers.n WITH RECURSIVE s (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM s WHERE i < 16000) SELECT i FROM s;
                CREATE TABLE stamped (id INT PRIMARY KEY, note VARCHAR(40), %1$s);
                CREATE TABLE plain (id INT AUTO_INCREMENT PRIMARY KEY, note VARCHAR(40));
                CREATE TABLE child (id INT PRIMARY KEY, note VARCHAR(40), %1$s, FOREIGN KEY (id) REFERENCES plain (id) ON DELETE CASCADE);
                CREATE TABLE keyless (id INT, note VARCHAR(40));
                CREATE TABLE nightly LIKE plain;
                CREATE TABLE swapped LIKE plain""".formatted(STAMP));
        Map<String, Integer> rows = new LinkedHashMap<>(
                Map.of("plain", 16_000, "stamped", 16_000, "keyless", 2000, "nightly", 2000, "swapped", 2000));
        rows.put("child", 7000);
        while (rows.size() < TABLES) {
            String name = "lookup" + rows.size();
            source.execute("CREATE TABLE %s LIKE stamped".formatted(name));
            rows.put(name, 500);
        }
        rows.forEach((table, count) -> source.execute(
                "INSERT INTO %s (id, note) SELECT i, MD5(i) FROM numbers.n WHERE i <= %d".formatted(table, count)));
        return source;
    }
}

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
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "idle", description = "Counts the statements that a table which nobody writes to costs its source.")
public final class IdleBench implements Callable<Integer> {
    @Option(names = "--rows", converter = Count.class, description = "Rounded up to a thousand.")
    int rows = 1_000_000;

    @Option(
            names = "--seconds",
            converter = Count.class,
            description = "How long to count, once the first comparison has ended.")
    int seconds = 60;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Report report = new Report(
                "Table", "Statements a second", "Without an index", "Rows examined a second", "Source CPU, %");
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forBenchmarks())) {
            for (Shape shape : List.of(Shape.ORDERS, Shape.ONE_STAMP)) {
                Database source = shape.fill(mysql, rows);
                report.ranOn(source);
                Database target = postgres.newDatabase();
                report.ranOn(target);
                SourceWork.Counts counts = count(source, target);
                report.add(
                        shape == Shape.ORDERS ? "Orders" : "Every row on the newest stamp",
                        (double) counts.statements() / seconds,
                        counts.withoutIndex(),
                        counts.rowsExamined() / seconds,
                        counts.cpu().toMillis() / 10.0 / seconds);
            }
        }
        report.print();
        return 0;
    }

    private SourceWork.Counts count(Database source, Database target) throws InterruptedException {
        try (MeasuredSync sync = new MeasuredSync(source, target, false)) {
            sync.registerOrdersWithDefaults(2);
            sync.awaitCaughtUp();
            sync.awaitEqualAsOf(Instant.now());
            Tables.assertEqual(source, target, "orders");
            SourceWork work = new SourceWork(source);
            Thread.sleep(Duration.ofSeconds(seconds).toMillis());
            return work.sinceLastAsked();
        }
    }
}

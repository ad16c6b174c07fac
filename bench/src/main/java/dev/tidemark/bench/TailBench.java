package dev.tidemark.bench;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Tables;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "tail", description = "Times rows from their commit to the target, under inserts and updates.")
public final class TailBench implements Callable<Integer> {
    @Option(names = "--rows", converter = Count.class, description = "In the table at the start.")
    int rows = 3_000_000;

    @Option(names = "--rate", converter = Count.class, description = "Rows written a second.")
    int rate = 5000;

    @Option(names = "--minutes", converter = Count.class, description = "How long to write.")
    int minutes = 10;

    @Option(names = "--target", description = "postgres, mysql, clickhouse or iceberg.")
    Engine into = Engine.POSTGRES;

    @Option(names = "--mode", description = "incremental or log.")
    Following mode = Following.INCREMENTAL;

    @Override
    public Integer call() throws Exception {
        Report report = newReport();
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, mode.forSource(ServerOptions.forBenchmarks()));
                Server server = Servers.startPrivate(into, ServerOptions.forBenchmarks())) {
            Database source = mode.granted(Shape.ORDERS.fill(mysql, rows));
            Database target = server.newDatabase();
            report.ranOn(source);
            report.ranOn(target);
            try (MeasuredSync sync = new MeasuredSync(source, target, false)) {
                sync.registerOrdersWithDefaults(2, mode);
                sync.awaitCaughtUp();
                follow(source, target, rows, rate, minutes, mode, report);
            }
            Report.progress("Comparing");
            Tables.assertEqual(source, target, "orders");
        }
        report.print();
        return 0;
    }

    static Report newReport() {
        return new Report("Minute", "Rows a second", "Median, s", "p99, s", "Longest, s", "Source CPU, %");
    }

    static void follow(Database source, Database target, int rows, int rate, int minutes, Following mode, Report report)
            throws Exception {
        SourceWork work = new SourceWork(source);
        // The warehouses are watched by what is added to them, which shows no delete.
        boolean deleting = mode == Following.LOG && (target.isPostgres() || target.isMySql());
        try (OrderTraffic traffic = new OrderTraffic(source, target, rows, rate, deleting)) {
            Duration cpuInAll = Duration.ZERO;
            for (int minute = 1; minute <= minutes; minute++) {
                TimeUnit.MINUTES.sleep(1);
                Duration cpu = work.cpuSinceLastAsked();
                cpuInAll = cpuInAll.plus(cpu);
                add(report, String.valueOf(minute), traffic.sinceLastAsked(), 1, cpu);
            }
            add(report, "All", traffic.finish(), minutes, cpuInAll);
        }
    }

    private static void add(Report report, String name, List<Double> seconds, int minutes, Duration cpu) {
        Delays delays = new Delays(seconds.stream().sorted().toList());
        report.add(
                name,
                (long) seconds.size() * OrderTraffic.ROWS_IN_TRANSACTION / (60L * minutes),
                delays.percentile(50),
                delays.percentile(99),
                delays.percentile(100),
                cpu.toMillis() / (600L * minutes));
    }
}

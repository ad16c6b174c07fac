package dev.tidemark.bench;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Distance;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.FlinkProcesses;
import dev.tidemark.testkit.Relay;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Tables;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "distance",
        description =
                "Loads with one reader and with four on two TaskManagers, far from both databases, and then tails.")
public final class DistanceBench implements Callable<Integer> {
    private static final Map<String, String> CLUSTER_SETTINGS =
            Map.of("taskmanager.numberOfTaskSlots", "2", "metrics.fetcher.update-interval", "1s");

    @Option(names = "--rows", converter = Count.class, description = "In the table at the start.")
    int rows = 3_000_000;

    @Option(names = "--millis", converter = Count.class, description = "Of a round trip to either database.")
    int millis = 20;

    @Option(names = "--megabits", converter = Count.class, description = "A second, for each connection.")
    int megabits = 32;

    @Option(names = "--rate", converter = Count.class, description = "Rows written a second during the tail.")
    int rate = 5000;

    @Option(names = "--minutes", converter = Count.class, description = "How long to write.")
    int minutes = 3;

    @Override
    public Integer call() throws Exception {
        Report loads = new Report("Readers", "Seconds", "Rows a second");
        Report delays = TailBench.newReport();
        var distance = new Distance(Duration.ofMillis(millis), megabits * 1_000_000L / Byte.SIZE);
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forBenchmarks());
                Relay toSource = new Relay(mysql).across(distance);
                Relay toTarget = new Relay(postgres).across(distance)) {
            Database source = Shape.ORDERS.fill(mysql, rows);
            for (int readers : new int[] {1, 4}) {
                Database target = postgres.newDatabase();
                loads.ranOn(source);
                loads.ranOn(target);
                // A cluster for each, so that neither finds the code compiled.
                try (FlinkProcesses flink = FlinkProcesses.start(CLUSTER_SETTINGS, 2);
                        MeasuredSync sync = new MeasuredSync(flink, source, toSource, target, toTarget)) {
                    long began = System.nanoTime();
                    sync.registerOrdersWithDefaults(readers);
                    sync.awaitCaughtUp();
                    double seconds = Waiting.secondsSince(began);
                    loads.add(readers, seconds, Math.round(rows / seconds));
                    if (readers > 1) {
                        TailBench.follow(source, target, rows, rate, minutes, Following.INCREMENTAL, delays);
                    }
                }
                Report.progress("Comparing");
                Tables.assertEqual(source, target, "orders");
            }
            delays.ranOn(source);
        }
        loads.print();
        delays.print();
        return 0;
    }
}

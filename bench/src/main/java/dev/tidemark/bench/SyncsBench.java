package dev.tidemark.bench;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Ports;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import dev.tidemark.testkit.Tables;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "syncs", description = "Measures what many quiet syncs cost the service.")
public final class SyncsBench implements Callable<Integer> {
    private static final Duration MEASURED = Duration.ofSeconds(30);

    @Option(names = "--syncs", converter = Count.class, description = "Each has a table of its own.")
    int syncs = 50;

    @Option(names = "--seconds", converter = Count.class, description = "How long they rest before they are measured.")
    int seconds = 70;

    @Override
    public Integer call() throws Exception {
        Report report = new Report("Syncs", "Threads for each", "Live heap, MB", "Service's CPU, %");
        List<String> names =
                IntStream.rangeClosed(1, syncs).mapToObj(n -> "t" + n).toList();
        List<String> flags = List.of("--tidemark.flink.slots=" + 2 * syncs);
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forTests());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forTests());
                Service service = Service.startPrivate(Ports.free(), List.of("-Xmx1g"), flags)) {
            Database source = mysql.newDatabase();
            Database target = postgres.newDatabase();
            report.ranOn(source);
            report.ranOn(target);
            String from = service.addSource(source);
            Map<String, String> to = Map.of("connection", service.addTarget(target));
            long threadsBefore = Footprint.of(service, source, target).threads();
            for (String name : names) {
                Writers.createTable(source, name, Writers.RESERVED_ROWS);
                service.post(
                        "/syncs",
                        Map.of("name", name, "source", Map.of("connection", from, "table", name), "target", to));
            }
            SoakBench.awaitState(service, names, "RUNNING");
            Report.progress("All are running");
            Thread.sleep(seconds * 1000L);
            Duration cpuBefore = service.cpuTime();
            Thread.sleep(MEASURED.toMillis());
            long percent = service.cpuTime().minus(cpuBefore).multipliedBy(100).dividedBy(MEASURED);
            long threads = Footprint.of(service, source, target).threads() - threadsBefore;
            report.add(syncs, (double) threads / syncs, service.liveHeapBytes() / 1_000_000, percent);
            names.forEach(table -> Tables.assertEqual(source, target, table));
        }
        report.print();
        return 0;
    }
}

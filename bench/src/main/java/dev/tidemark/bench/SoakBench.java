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
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "soak",
        description = "Runs many syncs under writes, then pauses and resumes them, and looks for leaks.")
public final class SoakBench implements Callable<Integer> {
    /** Idle threads of Flink's and the web server's pools end after a minute. */
    private static final Duration LONGEST_SETTLING = Duration.ofMinutes(2);

    private static final int SAMPLES = 10;

    @Option(names = "--syncs", converter = Count.class, description = "Each has a table of its own.")
    int syncs = 50;

    @Option(names = "--rate", converter = Count.class, description = "Writes a second to each table.")
    int rate = 10;

    @Option(names = "--seconds", converter = Count.class, description = "How long they run before the cycles.")
    int seconds = 600;

    @Option(names = "--cycles", converter = Count.class, description = "Pauses and resumes, over all syncs.")
    int cycles = 200;

    private final Report report =
            new Report("When", "Threads", "Source connections", "Target connections", "Metaspace, MB");

    /** Fails if a sync fails, if a table differs, or if the footprint has grown. */
    @Override
    public Integer call() throws Exception {
        List<String> names =
                IntStream.rangeClosed(1, syncs).mapToObj(n -> "t" + n).toList();
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forTests());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forTests());
                Service service = Service.startPrivate(Ports.free(), List.of("-Xmx2g"), List.of())) {
            Database source = mysql.newDatabase();
            Database target = postgres.newDatabase();
            report.ranOn(source);
            report.ranOn(target);
            register(service, source, target, names);
            Supplier<Footprint> footprint = () -> Footprint.of(service, source, target);
            Callable<Boolean> compare = () -> {
                names.forEach(table -> Tables.awaitEqual(source, target, table));
                return true;
            };
            try (Writers writers = new Writers(source, names, rate * syncs, false)) {
                Thread.sleep(seconds * 1000L);
                String writes = writers.summary();
                Footprint before = atRest(footprint);
                before.addTo(report, "After " + seconds + " s");
                writers.whileStopped(compare);

                for (int done = 0; done < cycles; done += syncs) {
                    List<String> some = names.subList(0, Math.min(syncs, cycles - done));
                    ask(service, some, "pause", "PAUSED");
                    ask(service, some, "resume", "RUNNING");
                    Report.progress(done + some.size() + " cycles: " + footprint.get());
                }
                Footprint after = settled(footprint, before);
                after.addTo(report, "After " + cycles + " cycles");
                writers.whileStopped(compare);

                report.print();
                System.out.printf(
                        "%d syncs took %s. The tables were equal then, and after the cycles.%n", syncs, writes);
                return after.isLevelWith(before) ? 0 : 1;
            }
        }
    }

    private static void register(Service service, Database source, Database target, List<String> names) {
        String from = service.addSource(source);
        String to = service.addTarget(target);
        for (String name : names) {
            Writers.createTable(source, name, Writers.RESERVED_ROWS);
            service.post(
                    "/syncs",
                    Map.of(
                            "name",
                            name,
                            "repairEvery",
                            "off",
                            "deletes",
                            "ignore",
                            "source",
                            Map.of("connection", from, "table", name),
                            "target",
                            Map.of("connection", to)));
        }
        awaitState(service, names, "RUNNING");
        Report.progress(names.size() + " syncs are running. The service's log is " + service.logFile());
    }

    private static void ask(Service service, List<String> names, String action, String state) {
        names.forEach(name -> service.post("/syncs/" + name + "/" + action));
        awaitState(service, names, state);
    }

    static void awaitState(Service service, List<String> names, String state) {
        for (String name : names) {
            Waiting.until(name + " is " + state).until(() -> {
                JsonNode sync = service.get("/syncs/" + name);
                if (sync.path("state").asString().equals("FAILED")) {
                    throw new IllegalStateException(sync.path("error") + " See " + service.logFile());
                }
                return sync.path("state").asString().equals(state);
            });
        }
    }

    private static Footprint settled(Supplier<Footprint> footprint, Footprint before) throws InterruptedException {
        long began = System.nanoTime();
        Footprint after = atRest(footprint);
        while (!after.isLevelWith(before) && Waiting.secondsSince(began) < LONGEST_SETTLING.toSeconds()) {
            after = atRest(footprint);
        }
        return after;
    }

    /** The least over ten seconds, as a probe of the lag holds a connection for a moment. */
    private static Footprint atRest(Supplier<Footprint> footprint) throws InterruptedException {
        Footprint least = footprint.get();
        for (int sample = 1; sample < SAMPLES; sample++) {
            Thread.sleep(1000);
            least = least.least(footprint.get());
        }
        return least;
    }
}

package dev.tidemark.bench.peers;

import dev.tidemark.testkit.Account;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Tools;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A dump into files by mydumper, and then their load by myloader, each with two threads. */
public final class Mydumper implements Copier {
    private static final int ROWS_IN_FILE = 100_000;

    @Override
    public String name() {
        return "mydumper and myloader";
    }

    @Override
    public Span copy(Route route) {
        Database source = route.source();
        Database target = ((IntoTable) route.destination()).database();
        Path files = Tools.newDirectory("dump");
        // The first call may fetch the programs, which must not be timed.
        Tools.runMydumper("mydumper", List.of("--version"));
        Instant began = Instant.now();
        run(
                "mydumper",
                source,
                "--tables-list=orders",
                "--no-schemas",
                "--no-locks",
                "--rows=" + ROWS_IN_FILE,
                "--outputdir=" + files);
        run("myloader", target, "--directory=" + files);
        return new Span(began, Instant.now());
    }

    /** Version 0.10 takes a column that defaults to CURRENT_TIMESTAMP for a generated one, and leaves it out. */
    @Override
    public boolean isExact() {
        return false;
    }

    /** Both ask for more than a grant on one database allows. */
    private static void run(String program, Database database, String... options) {
        Account admin = database.server().admin();
        List<String> arguments = new ArrayList<>(List.of(
                "--host=127.0.0.1",
                "--port=" + database.server().port(),
                "--user=" + admin.username(),
                "--password=" + admin.password(),
                "--database=" + database.name(),
                "--threads=2"));
        arguments.addAll(List.of(options));
        Tools.runMydumper(program, arguments);
    }
}

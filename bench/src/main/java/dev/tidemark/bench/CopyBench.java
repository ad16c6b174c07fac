package dev.tidemark.bench;

import dev.tidemark.testkit.Account;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import dev.tidemark.testkit.Service;
import dev.tidemark.testkit.Tables;
import dev.tidemark.testkit.Tools;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "copy", description = "Times the command copy on a small table, from its start to its exit.")
public final class CopyBench implements Callable<Integer> {
    @Option(names = "--rows", converter = Count.class, description = "Rounded up to a thousand.")
    int rows = 1000;

    @Option(names = "--runs", converter = Count.class, description = "Each into a new database.")
    int runs = 3;

    @Override
    public Integer call() throws IOException {
        Report report = new Report("Run", "Seconds");
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forBenchmarks())) {
            Database source = Shape.ORDERS.fill(mysql, rows);
            report.ranOn(source);
            for (int run = 1; run <= runs; run++) {
                Database target = postgres.newDatabase();
                report.ranOn(target);
                long began = System.nanoTime();
                Tools.run(
                        List.of(
                                Tools.java(),
                                "-jar",
                                Service.packagedJar().toString(),
                                "copy",
                                "--from=" + url(source, source.reader(), "FROM"),
                                "--to=" + url(target, target.writer(), "TO")),
                        Map.of(
                                "FROM",
                                source.reader().password(),
                                "TO",
                                target.writer().password()));
                report.add(run, Waiting.secondsSince(began));
                Tables.assertEqual(source, target, "orders");
            }
        }
        report.print();
        return 0;
    }

    private static String url(Database database, Account account, String passwordVariable) {
        return database.url()
                .substring("jdbc:".length())
                .replace("//", "//%s:${%s}@".formatted(account.username(), passwordVariable));
    }
}

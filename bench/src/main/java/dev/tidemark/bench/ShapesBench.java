package dev.tidemark.bench;

import dev.tidemark.bench.peers.IntoTable;
import dev.tidemark.bench.peers.Route;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "shapes", description = "Times loads into PostgreSQL of tables that are unlike each other.")
public final class ShapesBench implements Callable<Integer> {
    enum Trial {
        MILLION("1,000,000 orders", Shape.ORDERS, 1_000_000),
        TEN_MILLION("10,000,000 orders", Shape.ORDERS, 10_000_000),
        ONE_READER("1,000,000 orders, one reader", Shape.ORDERS, 1_000_000),
        SECOND_SYNC("1,000,000 orders", Shape.ORDERS, 1_000_000),
        TLS("1,000,000 orders, TLS", Shape.ORDERS, 1_000_000),
        TEXT_KEY("1,000,000 with a random text key", Shape.TEXT_KEY, 1_000_000),
        SKEWED_IDS("1,000,000 with skewed ids", Shape.SKEWED_IDS, 1_000_000),
        ONE_STAMP("1,000,000 with one stamp", Shape.ONE_STAMP, 1_000_000),
        NO_INDEX("1,000,000 without an index on the stamp", Shape.NO_INDEX, 1_000_000),
        WIDE("200,000 with 100 columns", Shape.WIDE, 200_000),
        BLOBS("5,000 with 100 KB blobs", Shape.BLOBS, 5000);

        private final String title;
        private final Shape shape;
        private final int rows;

        Trial(String title, Shape shape, int rows) {
            this.title = title;
            this.shape = shape;
            this.rows = rows;
        }
    }

    @Option(names = "--only", split = ",", description = "Any of: ${COMPLETION-CANDIDATES}.")
    List<Trial> trials = List.of(Trial.values());

    @Option(names = "--runs", converter = Count.class, description = "Loads of each table.")
    int runs = 3;

    @Override
    public Integer call() throws IOException, SQLException {
        Report report = Race.newReport("Table");
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks());
                Server postgres = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forBenchmarks())) {
            for (Trial trial : trials) {
                Database source = trial.shape.fill(mysql, trial.rows);
                Database target = postgres.newDatabase();
                report.ranOn(source);
                report.ranOn(target);
                Race.run(
                        trial.title,
                        new Route(source, trial.rows, trial == Trial.TLS, new IntoTable(source, target)),
                        List.of(new ServiceCopier(
                                trial == Trial.ONE_READER ? 1 : 2,
                                trial == Trial.SECOND_SYNC,
                                trial == Trial.NO_INDEX ? "updated_at" : null)),
                        runs,
                        report);
                source.execute("DROP TABLE orders");
                target.execute("DROP TABLE orders", "CHECKPOINT");
            }
        }
        report.print();
        return 0;
    }
}

package dev.tidemark.bench;

import dev.tidemark.bench.peers.ClickHousePull;
import dev.tidemark.bench.peers.Copier;
import dev.tidemark.bench.peers.Destination;
import dev.tidemark.bench.peers.FlinkCopiers;
import dev.tidemark.bench.peers.IntoLake;
import dev.tidemark.bench.peers.IntoTable;
import dev.tidemark.bench.peers.IntoTopic;
import dev.tidemark.bench.peers.Mydumper;
import dev.tidemark.bench.peers.Nowhere;
import dev.tidemark.bench.peers.PlainJdbc;
import dev.tidemark.bench.peers.Route;
import dev.tidemark.bench.peers.ShellPipe;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.IcebergDatabase;
import dev.tidemark.testkit.Server;
import dev.tidemark.testkit.ServerOptions;
import dev.tidemark.testkit.Servers;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "load", description = "Times the first load of a table beside its peers, and checks each copy.")
public final class LoadBench implements Callable<Integer> {
    enum Target {
        POSTGRES,
        MYSQL,
        CLICKHOUSE,
        ICEBERG,
        KAFKA,
        NONE
    }

    @Option(names = "--rows", converter = Count.class, description = "Rounded up to a thousand.")
    int rows = 3_000_000;

    @Option(names = "--runs", converter = Count.class, description = "Turns for each copier.")
    int runs = 3;

    @Option(names = "--parallelism", converter = Count.class, description = "Tidemark's readers. The peers have two.")
    int parallelism = 2;

    @Option(
            names = "--target",
            split = ",",
            description = "postgres, mysql, clickhouse, iceberg, kafka, or none to read only.")
    List<Target> targets = List.of(Target.values());

    @Option(names = "--tls", description = "Encrypt the connections to MySQL.")
    boolean tls;

    @Option(names = "--local-infile", description = "Into MySQL, time Tidemark only with LOAD DATA LOCAL.")
    boolean onlyLocalInfile;

    @Option(names = "--peers", negatable = true, fallbackValue = "true", description = "Time the peers too.")
    boolean withPeers = true;

    private final Report report = Race.newReport("Into");

    @Override
    public Integer call() throws IOException, SQLException {
        FlinkCopiers flink = new FlinkCopiers();
        // Flink CDC does not start without a binary log.
        ServerOptions options = ServerOptions.forBenchmarks().withFlags("--log-bin=log");
        try (Server mysql = Servers.startPrivate(Engine.MYSQL, options)) {
            Database source = Shape.ORDERS.fill(mysql, rows);
            report.ranOn(source);
            for (Target target : targets) {
                switch (target) {
                    case POSTGRES -> intoPostgres(source, flink);
                    case MYSQL -> intoMySql(source, flink);
                    case CLICKHOUSE -> intoClickHouse(source);
                    case ICEBERG -> intoIceberg(source, flink);
                    case KAFKA -> intoKafka(source, flink);
                    case NONE ->
                        race(
                                "Nothing",
                                source,
                                new Nowhere(source, rows),
                                List.of(flink.library()),
                                List.of(flink.jdbcConnector(), flink.cdc(), new PlainJdbc()));
                }
            }
        }
        report.print();
        return 0;
    }

    private void intoPostgres(Database source, FlinkCopiers flink) throws SQLException {
        try (Server server = Servers.startPrivate(Engine.POSTGRES, ServerOptions.forBenchmarks())) {
            Database target = server.newDatabase();
            report.ranOn(target);
            race(
                    "PostgreSQL",
                    source,
                    new IntoTable(source, target),
                    List.of(new ServiceCopier(parallelism, false), new ServiceCopier(parallelism, true)),
                    List.of(flink.jdbcConnector(), new PlainJdbc(), new ShellPipe()));
        }
    }

    private void intoMySql(Database source, FlinkCopiers flink) throws SQLException {
        try (Server server = Servers.startPrivate(Engine.MYSQL, ServerOptions.forBenchmarks())) {
            Copier without = new ServiceCopier(parallelism, false);
            Copier with = new WithLocalInfile(server, without);
            race(
                    "MySQL",
                    source,
                    new IntoTable(source, server.newDatabase()),
                    onlyLocalInfile ? List.of(with) : List.of(without, with),
                    List.of(flink.jdbcConnector(), new WithLocalInfile(server, new PlainJdbc()), new Mydumper()));
        }
    }

    private void intoClickHouse(Database source) throws SQLException {
        try (Server server = Servers.startPrivate(Engine.CLICKHOUSE, ServerOptions.forBenchmarks())) {
            Database target = server.newDatabase();
            report.ranOn(target);
            race(
                    "ClickHouse",
                    source,
                    new IntoTable(source, target),
                    List.of(new ServiceCopier(parallelism, false), new ServiceCopier(parallelism, true)),
                    List.of(new ClickHousePull()));
        }
    }

    private void intoIceberg(Database source, FlinkCopiers flink) {
        IcebergDatabase target = (IcebergDatabase) Servers.iceberg().newDatabase();
        report.ranOn(target);
        race(
                "Iceberg",
                source,
                new IntoLake(source, target),
                List.of(new ServiceCopier(parallelism, false), new ServiceCopier(parallelism, true)),
                List.of(flink.icebergSink()));
    }

    private void intoKafka(Database source, FlinkCopiers flink) {
        try (IntoTopic topic = new IntoTopic(source)) {
            race(
                    "Kafka",
                    source,
                    topic,
                    List.of(new ServiceCopier(parallelism, false)),
                    List.of(flink.jdbcConnector()));
        }
    }

    private void race(String title, Database source, Destination destination, List<Copier> ours, List<Copier> peers) {
        List<Copier> copiers = new ArrayList<>(ours);
        copiers.addAll(withPeers ? peers : List.of());
        long filled = Long.parseLong(source.value("SELECT MAX(id) FROM orders"));
        Race.run(title, new Route(source, filled, tls, destination), copiers, runs, report);
    }

    private record WithLocalInfile(Server target, Copier copier) implements Copier {
        @Override
        public String name() {
            return copier.name() + ", `local_infile` on";
        }

        @Override
        public Span copy(Route route) {
            target.execute("SET GLOBAL local_infile = ON");
            Span span = copier.copy(route);
            target.execute("SET GLOBAL local_infile = OFF");
            return span;
        }
    }
}

package dev.tidemark.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** PgBouncer in front of one database, pooling by transaction. It hands its sessions out in turn. */
public final class PgBouncer implements AutoCloseable {
    private static final String SETTINGS = """
            [databases]
            * = host=%1$s port=%2$d
            [pgbouncer]
            listen_addr = %1$s
            listen_port = %3$d
            unix_socket_dir =
            auth_type = scram-sha-256
            auth_file = users.txt
            pool_mode = transaction
            default_pool_size = %4$d
            server_round_robin = 1
            """;

    private final Database database;
    private final int sessions;
    private final int port = Ports.free();
    private final Child child;

    /** @param sessions the most that it opens for each of the database's two accounts */
    public PgBouncer(Database database, int sessions) {
        this.database = database;
        this.sessions = sessions;
        Path home = Machine.newDirectory("pgbouncer");
        try {
            Files.writeString(home.resolve("users.txt"), line(database.reader()) + line(database.writer()));
            Files.writeString(
                    home.resolve("pgbouncer.ini"),
                    SETTINGS.formatted(Ports.LOOPBACK, database.server().port(), port, sessions));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Machine.handToUnprivileged(home);
        Optional<Path> installed = Machine.find("pgbouncer");
        Path program = installed.orElseGet(() -> unpacked().root().resolve("usr/sbin/pgbouncer"));
        child = new Child(
                Machine.unprivileged(program.toString(), "pgbouncer.ini"),
                installed.isPresent() ? Map.of() : unpacked().environment(),
                home,
                home.resolve("pgbouncer.log"),
                Signal.KILL);
        child.start();
        child.awaitReady(() -> {
            try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return probe.isConnected();
            }
        });
    }

    private static Debian unpacked() {
        return Debian.unpack("pgbouncer", "pgbouncer", "");
    }

    private static String line(Account account) {
        return "\"%s\" \"%s\"\n".formatted(account.username(), account.password());
    }

    public String url() {
        return database.url().replace(":" + database.server().port() + "/", ":" + port + "/");
    }

    /** What other clients of the account get for a query, in each of the pool's sessions. Those all stay open. */
    public List<String> askEachSession(Account account, String query) throws SQLException {
        List<Connection> clients = new ArrayList<>();
        List<String> answers = new ArrayList<>();
        try {
            while (clients.size() < sessions) {
                Connection client = DriverManager.getConnection(
                        url() + "?prepareThreshold=0", account.username(), account.password());
                clients.add(client);
                client.setAutoCommit(false);
                ResultSet row = client.createStatement().executeQuery(query);
                row.next();
                answers.add(row.getString(1));
            }
            for (Connection client : clients) {
                client.commit();
            }
        } finally {
            for (Connection client : clients) {
                client.close();
            }
        }
        return answers;
    }

    @Override
    public void close() {
        child.kill();
    }
}

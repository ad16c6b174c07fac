package dev.tidemark.testkit;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

record MySqlDialect(Engine engine) implements Dialect {
    @Override
    public Account admin() {
        return new Account("root", "");
    }

    @Override
    public String systemDatabase() {
        return "mysql";
    }

    @Override
    public String urlPrefix() {
        return "jdbc:mysql:";
    }

    @Override
    public String urlOptions() {
        return "?sslMode=DISABLED&allowPublicKeyRetrieval=true&allowMultiQueries=true&characterEncoding=UTF-8"
                + "&tinyInt1isBit=false&yearIsDateType=false&jdbcCompliantTruncation=false";
    }

    @Override
    public String quote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    @Override
    public void create(Database database) {
        String name = quote(database.name());
        database.server()
                .execute(
                        "CREATE DATABASE " + name,
                        createUser(database.reader()),
                        createUser(database.writer()),
                        "GRANT SELECT ON " + name + ".* TO " + database.reader().username(),
                        "GRANT ALL ON " + name + ".* TO " + database.writer().username());
    }

    private static String createUser(Account account) {
        return "CREATE USER %s IDENTIFIED BY '%s'"
                .formatted(account.username(), account.password().replace("'", "''"));
    }

    @Override
    public List<String> settings(ServerOptions options) {
        List<String> flags = new ArrayList<>(List.of(
                "--skip-log-bin",
                "--loose-mysqlx=OFF",
                "--local-infile=OFF",
                "--max-connections=1000",
                "--max-allowed-packet=64M",
                "--character-set-server=utf8mb4"));
        if (options.zone() instanceof ZoneOffset offset) {
            flags.add("--default-time-zone=" + offset.getId().replace("Z", "+00:00"));
        }
        flags.addAll(
                options.durable()
                        ? List.of("--innodb-buffer-pool-size=2G", redoLog("1G"))
                        : List.of(
                                "--innodb-buffer-pool-size=256M",
                                redoLog("32M"),
                                // Written at each commit but not synced, so commits outlive a killed server.
                                "--innodb-flush-log-at-trx-commit=2",
                                "--innodb-flush-method=nosync",
                                "--innodb-doublewrite=OFF"));
        flags.addAll(options.flags());
        return flags;
    }

    private String redoLog(String size) {
        return (engine == Engine.MYSQL ? "--loose-innodb-redo-log-capacity=" : "--innodb-log-file-size=") + size;
    }

    @Override
    public Signal stopSignal() {
        return Signal.TERM;
    }

    @Override
    public Signal crashSignal() {
        return Signal.KILL;
    }

    @Override
    public void initialise(Programs programs, Path data) {
        List<String> command = launch(programs, engine == Engine.MARIADB ? "mariadb-install-db" : "mysqld", data);
        command.add(redoLog("32M"));
        command.addAll(
                engine == Engine.MARIADB
                        ? List.of("--auth-root-authentication-method=normal", "--skip-test-db")
                        : List.of("--initialize-insecure"));
        Child.run(command, programs.environment());
    }

    @Override
    public List<String> serve(Programs programs, Path data, int port) {
        List<String> command = launch(programs, engine == Engine.MARIADB ? "mariadbd" : "mysqld", data);
        command.addAll(List.of(
                "--port=" + port,
                "--bind-address=" + Ports.LOOPBACK,
                // Relative to the data directory: a socket's path may be only about a hundred bytes long.
                "--socket=mysql.sock",
                "--pid-file=mysql.pid",
                "--secure-file-priv=" + data,
                // Servers that share a directory for temporary tables delete each other's on start.
                "--tmpdir=" + data.getParent()));
        return command;
    }

    private List<String> launch(Programs programs, String program, Path data) {
        List<String> command = new ArrayList<>(List.of(programs.path(program), "--no-defaults", "--datadir=" + data));
        if (engine == Engine.MARIADB) {
            command.add("--basedir=" + programs.home());
        }
        if (engine == Engine.MYSQL_57) {
            // This build looks for its error texts where it was compiled.
            command.add("--lc-messages-dir=" + programs.home().resolve("share/mysql"));
        }
        if (Machine.IS_ROOT) {
            command.add("--user=root");
        }
        return command;
    }

    @Override
    public Image image() {
        return new Image(
                (engine == Engine.MARIADB ? "mariadb:" : "mysql:") + engine.version(),
                3306,
                "/var/lib/mysql",
                Map.of("MYSQL_ALLOW_EMPTY_PASSWORD", "yes", "MYSQL_INITDB_SKIP_TZINFO", "yes"));
    }
}

package dev.tidemark.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

record PostgresDialect() implements Dialect {
    @Override
    public Account admin() {
        return new Account("postgres", "admin-password");
    }

    @Override
    public String systemDatabase() {
        return "postgres";
    }

    @Override
    public String urlPrefix() {
        return "jdbc:postgresql:";
    }

    @Override
    public String urlOptions() {
        // Every value arrives in the server's own text.
        return "?binaryTransfer=false";
    }

    @Override
    public String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public void create(Database database) {
        String writer = database.writer().username();
        database.server()
                .execute(
                        createUser(database.reader()) + " IN ROLE pg_read_all_data",
                        createUser(database.writer()),
                        "CREATE DATABASE " + quote(database.name()) + " OWNER " + writer);
        database.execute(
                "GRANT ALL ON SCHEMA public TO " + writer,
                "ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO " + writer,
                "ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO " + writer,
                "ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO " + writer);
    }

    private static String createUser(Account account) {
        return "CREATE USER %s PASSWORD '%s'"
                .formatted(account.username(), account.password().replace("'", "''"));
    }

    @Override
    public List<String> settings(ServerOptions options) {
        List<String> flags = new ArrayList<>(List.of("--max_connections=500", "--dynamic_shared_memory_type=mmap"));
        // PostgreSQL reads a bare offset with the POSIX sign; the zone only has to be awkward.
        flags.add("--timezone=" + options.zone().getId().replaceFirst("^Z$", "UTC"));
        flags.addAll(
                options.durable()
                        ? List.of("--shared_buffers=1GB", "--max_wal_size=8GB")
                        : List.of("--fsync=off", "--full_page_writes=off"));
        flags.addAll(options.flags());
        return flags;
    }

    /** SIGTERM would wait for every client to leave. */
    @Override
    public Signal stopSignal() {
        return Signal.INT;
    }

    /** As abrupt as SIGKILL, but it takes the backends and the shared memory along. */
    @Override
    public Signal crashSignal() {
        return Signal.QUIT;
    }

    @Override
    public void initialise(Programs programs, Path data) {
        try {
            Path scratch = Machine.newDirectory("initdb");
            Path password = Files.writeString(scratch.resolve("password"), admin().password());
            Machine.handToUnprivileged(scratch);
            Machine.handToUnprivileged(data);
            Child.run(
                    Machine.unprivileged(
                            programs.path("initdb"),
                            "--auth=scram-sha-256",
                            "--username=" + admin().username(),
                            "--pwfile=" + password,
                            "--encoding=UTF8",
                            "--no-locale",
                            "--no-sync",
                            data.toString()),
                    programs.environment());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> serve(Programs programs, Path data, int port) {
        Machine.handToUnprivileged(data);
        return Machine.unprivileged(
                programs.path("postgres"), "-D", data.toString(), "-p", "" + port, "-h", Ports.LOOPBACK, "-k", "");
    }

    @Override
    public Image image() {
        return new Image(
                "postgres:" + Engine.POSTGRES.version(),
                5432,
                "/var/lib/postgresql/data",
                Map.of("POSTGRES_PASSWORD", admin().password(), "POSTGRES_INITDB_ARGS", "--encoding=UTF8 --no-locale"));
    }
}

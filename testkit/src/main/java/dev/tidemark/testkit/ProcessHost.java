package dev.tidemark.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A server as a child process, on a copy of a data directory that was initialised once. */
final class ProcessHost implements Host {
    private final Dialect dialect;
    private final Path directory = Machine.newDirectory("server");
    private final Child child;

    ProcessHost(Programs programs, ServerOptions options, int port) {
        dialect = programs.engine().dialect();
        Path data = directory.resolve("data");
        Machine.copy(Cache.entry("data-" + programs.fingerprint(), empty -> initialise(programs, empty)), data);

        List<String> command = new ArrayList<>(dialect.serve(programs, data, port));
        command.addAll(dialect.settings(options));
        Map<String, String> environment = new HashMap<>(programs.environment());
        environment.put("TZ", options.zone().getId());
        child = new Child(command, environment, directory, directory.resolve("server.log"), dialect.crashSignal());
    }

    /** Not in the cache itself: AppArmor lets an installed mysqld write to few places but the temporary directory. */
    private static void initialise(Programs programs, Path template) {
        try {
            Path data = Files.createDirectory(Machine.newDirectory("template").resolve("data"));
            programs.engine().dialect().initialise(programs, data);
            Machine.copy(data, template);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void start() {
        child.start();
    }

    @Override
    public void stop() {
        child.end(dialect.stopSignal());
    }

    @Override
    public void kill() {
        child.kill();
    }

    @Override
    public boolean isRunning() {
        return child.isRunning();
    }

    @Override
    public String log() {
        return child.logTail();
    }

    @Override
    public String read(String name) {
        try {
            return Files.readString(directory.resolve("data").resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void discard() {
        kill();
        Machine.delete(directory);
    }
}

package dev.tidemark.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Flink session cluster as an operator runs it: a JobManager without HA and its TaskManagers, on loopback. Each has a
 * working directory of its own.
 */
public final class FlinkProcesses implements AutoCloseable {

    /** The memory sizes are those that Flink's start scripts would otherwise work out. */
    private static final String CONFIGURATION = """
            jobmanager.rpc.address: 127.0.0.1
            jobmanager.bind-host: 127.0.0.1
            pekko.ask.timeout: 30s
            rest.address: 127.0.0.1
            rest.bind-address: 127.0.0.1
            taskmanager.host: 127.0.0.1
            taskmanager.bind-host: 127.0.0.1
            taskmanager.cpu.cores: 2
            taskmanager.memory.framework.heap.size: 128m
            taskmanager.memory.framework.off-heap.size: 128m
            taskmanager.memory.task.heap.size: 640m
            taskmanager.memory.task.off-heap.size: 0m
            taskmanager.memory.network.min: 32m
            taskmanager.memory.network.max: 32m
            taskmanager.memory.jvm-metaspace.size: 256m
            taskmanager.memory.jvm-overhead.min: 192m
            taskmanager.memory.jvm-overhead.max: 192m
            """;

    private static final String LOGGING = """
            rootLogger.level = INFO
            rootLogger.appenderRef.console.ref = console
            appender.console.type = Console
            appender.console.name = console
            appender.console.layout.type = PatternLayout
            appender.console.layout.pattern = %d %-5p %c{1} - %m%n
            """;

    /** What the distribution's own configuration opens on Java 17. */
    private static final List<String> OPENED_PACKAGES = List.of(
            "lang",
            "lang.reflect",
            "net",
            "io",
            "nio",
            "text",
            "time",
            "util",
            "util.concurrent",
            "util.concurrent.atomic",
            "util.concurrent.locks");

    private final Path directory = Machine.newDirectory("flink");
    private final JsonClient rest = new JsonClient(Ports.free());
    private final Child jobManager;
    private final List<Child> taskManagers = new ArrayList<>();

    private FlinkProcesses(
            Map<String, String> settings, List<Path> addedToLib, @Nullable Path plugins, int taskManagerCount)
            throws IOException {
        Map<String, String> chosen = new TreeMap<>(Map.of(
                "rest.port",
                "" + rest.port(),
                "jobmanager.rpc.port",
                "" + Ports.free(),
                "taskmanager.numberOfTaskSlots",
                "8",
                "taskmanager.memory.managed.size",
                "16m",
                // A killed process is noticed in seconds, not in a minute.

                "heartbeat.interval",
                "1s",
                "cluster.registration.max-timeout",
                "2s",
                "cluster.registration.error-delay",
                "1s"));
        chosen.putAll(settings);
        StringBuilder yaml = new StringBuilder(CONFIGURATION);
        chosen.forEach((key, value) -> yaml.append(key + ": '" + value.replace("'", "''") + "'\n"));
        Files.writeString(directory.resolve("config.yaml"), yaml);
        Files.writeString(directory.resolve("log4j2.properties"), LOGGING);
        Files.createDirectory(stateDir());

        Path lib = Files.createDirectory(directory.resolve("lib"));
        try (Stream<Path> stock = Files.list(Tools.flinkHome().resolve("lib"))) {
            for (Path jar : Stream.concat(stock, addedToLib.stream()).toList()) {
                Files.createSymbolicLink(lib.resolve(jar.getFileName()), jar.toAbsolutePath());
            }
        }
        jobManager = child("jobmanager", "entrypoint.StandaloneSessionClusterEntrypoint", plugins);
        for (int number = 1; number <= taskManagerCount; number++) {
            taskManagers.add(child("taskmanager" + number, "taskexecutor.TaskManagerRunner", plugins));
        }
    }

    public static FlinkProcesses start() {
        return start(Map.of());
    }

    /** Starts a JobManager and one TaskManager, with further Flink settings, and waits until that has registered. */
    public static FlinkProcesses start(Map<String, String> settings, Path... addedToLib) {
        FlinkProcesses flink = launch(settings, List.of(addedToLib), null, 1);
        flink.awaitReady();
        return flink;
    }

    public static FlinkProcesses start(Map<String, String> settings, int taskManagers) {
        FlinkProcesses flink = launch(settings, List.of(), null, taskManagers);
        flink.awaitReady();
        return flink;
    }

    /** With a folder of plugins. The processes go on starting until {@link #awaitReady}. */
    public static FlinkProcesses launch(Map<String, String> settings, Path plugins, int taskManagers) {
        return launch(settings, List.of(), plugins, taskManagers);
    }

    private static FlinkProcesses launch(
            Map<String, String> settings, List<Path> addedToLib, @Nullable Path plugins, int taskManagers) {
        try {
            FlinkProcesses flink = new FlinkProcesses(settings, addedToLib, plugins, taskManagers);
            flink.jobManager.start();
            flink.taskManagers.forEach(Child::start);
            return flink;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void awaitReady() {
        taskManagers.forEach(taskManager -> awaitRegistration(taskManager, 0));
    }

    public String url() {
        return rest.url();
    }

    /** A client for Flink's REST API. */
    public JsonClient rest() {
        return rest;
    }

    /** A directory that all processes and the service can reach. */
    public Path stateDir() {
        return directory.resolve("state");
    }

    /** The flags that make a {@link Service} drive this cluster. */
    public String[] serviceFlags() {
        return new String[] {
            "--tidemark.flink.url=" + url(),
            "--tidemark.flink.state-dir=" + stateDir().toUri()
        };
    }

    /** Runs a script in the distribution's SQL client, and gives all that the client has printed and logged. */
    public String sql(String script, Map<String, String> variables) throws IOException {
        Path file = Files.writeString(Files.createTempFile(directory, "script", ".sql"), script);
        // The package on conda-forge has the client without the gateway inside it.
        Path gateway = MavenJars.ofFlink("flink-sql-gateway", Tools.FLINK_VERSION, "*");
        List<String> command = java(
                directory,
                "org.apache.flink.table.client.SqlClient",
                Tools.flinkHome().resolve("opt"),
                gateway);
        command.addAll(List.of(
                "--file",
                file.toString(),
                "--history",
                directory.resolve("history").toString()));
        Map<String, String> environment = new TreeMap<>(variables);
        environment.put("FLINK_CONF_DIR", directory.toString());
        return Child.run(command, environment);
    }

    public void killJobManager() {
        jobManager.kill();
    }

    /** It comes back on the same ports, without jobs or jars. */
    public void startJobManager() {
        jobManager.start();
        jobManager.awaitReady(() -> rest.send("GET", "/overview", null).status() == 200);
    }

    /** Kills all of them. */
    public void killTaskManager() {
        taskManagers.forEach(Child::kill);
    }

    /** Starts the first again. */
    public void startTaskManager() {
        Child first = taskManagers.get(0);
        // The JobManager goes on listing a killed TaskManager for a while, so look for a new one.
        long registrations = registrations(first);
        first.start();
        awaitRegistration(first, registrations);
    }

    private void awaitRegistration(Child taskManager, long earlier) {
        taskManager.awaitReady(() -> registrations(taskManager) > earlier
                && rest.get("/overview").path("slots-total").asInt() > 0);
    }

    private static long registrations(Child taskManager) {
        return taskManager
                .log()
                .lines()
                .filter(line -> line.contains("Successful registration at resource manager"))
                .count();
    }

    /** All that the processes have printed. The files are under {@code target/logs}. */
    public String log() {
        return jobManager.log() + taskManagers.stream().map(Child::log).collect(Collectors.joining());
    }

    @Override
    public void close() {
        killTaskManager();
        jobManager.kill();
        Machine.delete(directory);
    }

    private Child child(String name, String mainClass, @Nullable Path plugins) throws IOException {
        Path own = Files.createDirectory(directory.resolve(name));
        List<String> command = java(own, "org.apache.flink.runtime." + mainClass);
        command.addAll(List.of("--configDir", directory.toString(), "-D", "s3.buffer.dir=" + own));
        Map<String, String> environment = new TreeMap<>(Map.of("TZ", "Asia/Tokyo"));
        if (plugins != null) {
            environment.put("FLINK_PLUGINS_DIR", plugins.toAbsolutePath().toString());
        }
        Path log = Machine.newLog(Path.of("target", "logs").toAbsolutePath(), name + "-" + rest.port());
        return new Child(command, environment, own, log, Signal.KILL);
    }

    private List<String> java(Path temporary, String mainClass, Path... besideLib) {
        List<String> command = new ArrayList<>(List.of(
                Machine.JAVA,
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MetaspaceSize=200m",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Djava.io.tmpdir=" + temporary,
                // The default of ten seconds is too short on a busy machine.
                "-Dpekko.remote.startup-timeout=2m",
                "-Dlog4j.configurationFile=" + directory.resolve("log4j2.properties"),
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED"));
        OPENED_PACKAGES.forEach(opened -> command.add("--add-opens=java.base/java." + opened + "=ALL-UNNAMED"));
        String classPath = Stream.concat(Stream.of(directory.resolve("lib")), Stream.of(besideLib))
                .map(jars -> jars + "/*")
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, mainClass));
        return command;
    }
}

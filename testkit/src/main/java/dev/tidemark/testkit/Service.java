package dev.tidemark.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The packaged jar as a process of its own, in a zone that is neither UTC nor any server's, and a client for it. */
public final class Service extends JsonClient implements AutoCloseable {
    /** A name that is not loopback's, and that the services of tests resolve to 127.0.0.1. */
    public static final String OTHER_HOST = "db.test";

    /** Tests are short, so the optimising compiler would cost more than it gives. */
    private static final List<String> QUICK_START = List.of(
            "-Xmx1g",
            "-Xms1g",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=240m",
            "-XX:+UseSerialGC",
            "-XX:MetaspaceSize=400m",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            "-Djdk.net.hosts.file=" + hostsFile());

    private static final Pattern SIGN_IN_LINK = Pattern.compile("http\\S+/#/\\?code=\\w+");

    private static @Nullable Service shared;

    private final Path directory = Machine.newDirectory("service");
    private final Path dataDir;
    private final Supplier<Service> another;
    private final Path logFile;
    private final Child child;

    private Service(int port, List<String> jvmOptions, List<String> program, List<String> flags) {
        this(port, jvmOptions, program, flags, null);
    }

    private Service(
            int port, List<String> jvmOptions, List<String> program, List<String> flags, @Nullable Path sharedData) {
        super(port);
        dataDir = sharedData == null ? directory.resolve("data") : sharedData;
        another = () -> new Service(Ports.free(), jvmOptions, program, flags, dataDir());
        List<String> command = new ArrayList<>(List.of(Machine.JAVA, "-Djava.io.tmpdir=" + directory));
        command.addAll(jvmOptions);
        command.addAll(program);
        command.addAll(List.of("--server.port=" + port, "--tidemark.data-dir=" + dataDir()));
        command.addAll(flags);
        logFile = Machine.newLog(packagedJar().resolveSibling("logs"), "service-" + port);
        child = new Child(command, Map.of("TZ", "America/New_York"), directory, logFile, Signal.KILL);
    }

    /** One for all tests of this JVM that neither stop it nor need flags. It runs the jar as users do. */
    public static synchronized Service shared() {
        if (shared == null) {
            shared = startPrivate(Ports.free(), QUICK_START, List.of());
        }
        return shared;
    }

    /** A service for the caller alone, who closes it. It runs from the {@link UnpackedJar}. */
    public static Service startPrivate(String... flags) {
        return prepare(flags).started();
    }

    /** The same, for a caller who fills its {@link #dataDir} before {@link #start}. */
    public static Service prepare(String... flags) {
        return new Service(Ports.free(), QUICK_START, Unpacked.PROGRAM, List.of(flags));
    }

    /** The plain jar, with these options alone. */
    public static Service startPrivate(int port, List<String> jvmOptions, List<String> flags) {
        return new Service(port, jvmOptions, program(packagedJar()), flags).started();
    }

    /** A jar as it is, such as a release's. */
    public static Service startJar(Path jar, String... flags) {
        return new Service(Ports.free(), QUICK_START, program(jar), List.of(flags)).started();
    }

    /** Runs the jar to its end. */
    public static Exit runToEnd(String... flags) {
        List<String> command = new ArrayList<>(List.of(Machine.JAVA));
        command.addAll(QUICK_START);
        command.addAll(program(packagedJar()));
        command.addAll(List.of(flags));
        return Child.exit(command, Map.of());
    }

    /** What runs the {@link UnpackedJar}, up to its own arguments. */
    static List<String> launcher() {
        List<String> command = new ArrayList<>(List.of(Machine.JAVA));
        command.addAll(QUICK_START);
        command.addAll(Unpacked.PROGRAM);
        return command;
    }

    /** Starts again after {@link #stop} or {@link #kill}, on the same port and data, and waits until it is healthy. */
    public void start() {
        child.start();
        child.awaitReady(() -> send("GET", "/actuator/health", null).status() == 200);
    }

    /** Another instance with the same flags and data directory. Close it before this one. */
    public Service startAnother() {
        return another.get().started();
    }

    /** SIGSTOP. */
    public void freeze() {
        child.send(Signal.STOP);
    }

    /** SIGCONT. */
    public void wake() {
        child.send(Signal.CONT);
    }

    /** SIGTERM. */
    public void stop() {
        child.end(Signal.TERM);
    }

    /** SIGKILL. */
    public void kill() {
        child.kill();
    }

    /** Empty for a service that is open, or has accounts of its own. */
    @Override
    public Optional<String> token() {
        try {
            return Optional.of(Files.readString(tokenFile()).strip());
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path tokenFile() {
        return dataDir().resolve("admin.token");
    }

    /** The one that the newest start printed. It works once. */
    public String signInLink() {
        child.awaitReady(() -> SIGN_IN_LINK.matcher(log()).find());
        return SIGN_IN_LINK
                .matcher(log())
                .results()
                .reduce((older, newer) -> newer)
                .orElseThrow()
                .group();
    }

    /** Registers the database as a connection that may only read, and returns the connection's name. */
    public String addSource(Database database) {
        return addConnection(database.name() + "-source", database, database.reader());
    }

    /** Registers the database as a connection that may write, and returns the connection's name. */
    public String addTarget(Database database) {
        return addConnection(database.name() + "-target", database, database.writer());
    }

    /** Registers the broker's plain listener as a new connection, and returns the connection's name. */
    public String addBroker(Broker broker) {
        String name = "kafka-" + UUID.randomUUID();
        post("/connections", Map.of("name", name, "url", broker.url()));
        return name;
    }

    public String addConnection(String name, Database database, Account account) {
        return addConnection(name, database.url(), account);
    }

    public String addConnection(String name, String url, Account account) {
        post(
                "/connections",
                Map.of("name", name, "url", url, "username", account.username(), "password", account.password()));
        return name;
    }

    /** Makes each write to a file fail, as on a full disk, or lets writes through again. */
    public void blockWrites(boolean blocked) {
        Child.run(
                List.of("prlimit", "--pid", "" + child.pid(), blocked ? "--fsize=0:" : "--fsize=unlimited:"), Map.of());
    }

    public Duration cpuTime() {
        return ProcessHandle.of(child.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    /** What a full collection leaves. */
    public long liveHeapBytes() {
        String histogram = Child.run(
                        List.of(
                                Path.of(Machine.JAVA).resolveSibling("jcmd").toString(),
                                "" + child.pid(),
                                "GC.class_histogram"),
                        Map.of())
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    public Path dataDir() {
        return dataDir;
    }

    /** All that the process has printed, over all its starts. The file outlives the tests. */
    public Path logFile() {
        return logFile;
    }

    public String log() {
        return child.log();
    }

    @Override
    public void close() {
        kill();
        Machine.delete(directory);
    }

    private Service started() {
        start();
        return this;
    }

    /** Made on first use. */
    private static final class Unpacked {
        static final List<String> PROGRAM = UnpackedJar.arguments(packagedJar(), Service::rehearse);
    }

    private static void rehearse(List<String> program) {
        Database source = Servers.mysql().newDatabase();
        Database target = Servers.postgres().newDatabase();
        source.execute("CREATE TABLE t (id INT PRIMARY KEY) SELECT 1 id");
        try (Service service = new Service(Ports.free(), QUICK_START, program, List.of()).started()) {
            Map<String, String> from = Map.of("connection", service.addSource(source), "table", "t");
            Map<String, String> to = Map.of("connection", service.addTarget(target));
            service.post("/syncs", Map.of("name", "t", "source", from, "target", to));
            Tables.awaitEqual(source, target, "t");
            service.stop();
        }
    }

    private static Path hostsFile() {
        try {
            String names = String.join(
                    " ",
                    Ports.LOOPBACK,
                    "localhost",
                    OTHER_HOST,
                    InetAddress.getLocalHost().getHostName());
            return Files.writeString(Machine.newDirectory("hosts").resolve("hosts"), names + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> program(Path jar) {
        return List.of("-jar", jar.toString());
    }

    public static Path packagedJar() {
        return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(directory -> directory.resolve("control-plane/target/tidemark.jar"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "There is no control-plane/target/tidemark.jar. Build it with: mvn package -DskipTests"));
    }
}

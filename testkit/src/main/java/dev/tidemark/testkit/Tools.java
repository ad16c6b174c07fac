package dev.tidemark.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Programs other than servers. Each is taken from conda-forge when it is first asked for. */
public final class Tools {
    static final String FLINK_VERSION = "2.2.0";

    private Tools() {}

    public static String java() {
        return Machine.JAVA;
    }

    public static Path mysql() {
        return Conda.install("mysql-client", Engine.MYSQL.version()).resolve("bin/mysql");
    }

    public static Path psql() {
        return Path.of(Programs.fetched(Engine.POSTGRES).path("psql"));
    }

    /** Runs mydumper or myloader to its end. conda-forge has neither, so they are Debian's. */
    public static void runMydumper(String program, List<String> arguments) {
        Debian unpacked = Debian.unpack("mydumper", "mydumper libmariadb3", "");
        String path = unpacked.root().resolve("usr/bin/" + program).toString();
        Child.run(Stream.concat(Stream.of(path), arguments.stream()).toList(), unpacked.environment());
    }

    /** Holds {@code lib} and {@code opt}. The package is meant for Python, and installers disagree on where it goes. */
    public static Path flinkHome() {
        try (Stream<Path> files = Files.walk(Conda.install("apache-flink-libraries", FLINK_VERSION, "--no-deps"))) {
            return files.filter(path -> path.endsWith("pyflink")).findFirst().orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A directory that is deleted when the JVM ends. */
    public static Path newDirectory(String purpose) {
        return Machine.newDirectory(purpose);
    }

    /** Runs a command to its end and gives what it printed. Throws if it fails. */
    public static String run(List<String> command, Map<String, String> environment) {
        return Child.run(command, environment);
    }
}

package dev.tidemark.control.startup;

import static java.util.stream.Collectors.joining;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import dev.tidemark.core.connection.Connectors;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** The settings of the JVM that a first load gains from. A jar cannot pass them as flags. */
public final class JvmTuning {
    /** The code that rows pass through, with the packages that each connector names. */
    private static final List<String> PACKAGES = List.of(
            "dev.tidemark.core",
            "dev.tidemark.connector",
            "dev.tidemark.job",
            "io.airlift",
            "org.apache.parquet",
            "org.apache.flink.connector",
            "org.apache.flink.core.memory",
            "org.apache.flink.runtime.io",
            "org.apache.flink.runtime.state",
            "org.apache.flink.streaming",
            "tools.jackson.core",
            "com.sun.crypto",
            "sun.security.provider",
            "jdk.internal.math",
            "java.math");

    /** The drivers' parsers of SQL. They run for each page, and compiling them takes longer than they ever do. */
    private static final List<String> PARSERS = List.of("*/QueryInfo.*", "*/StringInspector.*", "*/core/Parser.*");

    private JvmTuning() {}

    public static void apply() {
        try {
            confineCompiler();
            keepHeapFree();
        } catch (IOException | JMException | IllegalArgumentException notHotSpot) {
            // The service is then slower to warm up, and no less right.
        }
    }

    /** On the frameworks, the optimising compiler would spend more time during a first load than the load's threads do. */
    private static void confineCompiler() throws IOException, JMException {
        Stream<String> ofRows = Stream.concat(
                        PACKAGES.stream(), Connectors.all().stream().flatMap(one -> one.clientPackages().stream()))
                .map(name -> name.replace('.', '/') + "/*.*");
        Path directives = Files.createTempFile("tidemark-compiler", ".json");
        try {
            Files.writeString(
                    directives,
                    "[%s, %s, %s]"
                            .formatted(
                                    directive(PARSERS.stream(), true),
                                    directive(ofRows, false),
                                    directive(Stream.of("*.*"), true)));
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {'"' + directives.toString() + '"'}},
                            new String[] {String[].class.getName()});
        } finally {
            Files.delete(directives);
        }
    }

    private static String directive(Stream<String> methods, boolean excluded) {
        return "{match: [\"%s\"], c2: {Exclude: %s}}".formatted(methods.collect(joining("\", \"")), excluded);
    }

    /** In a heap that is over 45% full, each page of rows has G1 mark all of it. */
    private static void keepHeapFree() {
        var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        if (Stream.of("MinHeapFreeRatio", "MaxHeapFreeRatio")
                .allMatch(name -> options.getVMOption(name).getOrigin() == VMOption.Origin.DEFAULT)) {
            options.setVMOption("MaxHeapFreeRatio", "85");
            options.setVMOption("MinHeapFreeRatio", "70");
        }
    }
}

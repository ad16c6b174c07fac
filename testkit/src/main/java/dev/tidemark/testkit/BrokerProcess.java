package dev.tidemark.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The files and the command of a Kafka node that is both broker and controller. Maven has fetched its jars. */
record BrokerProcess(int plainPort, int saslPort, int tlsPort, int mutualTlsPort, int controllerPort) {

    private static final String CLASS_PATH = classPath();

    Child child() {
        Path home = Machine.newDirectory("kafka");
        Machine.copy(template().resolve("data"), home.resolve("data"));
        return new Child(
                java("kafka.Kafka", settings(home).toString()),
                Map.of(),
                home,
                Machine.newLog(home, "kafka"),
                Signal.KILL);
    }

    /** Formatting would take a JVM's start. */
    private Path template() {
        return Cache.entry("kafka-" + Integer.toHexString(CLASS_PATH.hashCode()), home -> {
            String settings = settings(home).toString();
            Child.run(
                    java("kafka.tools.StorageTool", "format", "-t", "dGlkZW1hcmstdGVzdGtpdA", "-c", settings),
                    Map.of());
        });
    }

    private Path settings(Path home) {
        String listeners = "PLAINTEXT://%1$s:%2$d,SASL_PLAINTEXT://%1$s:%3$d,SASL_SSL://%1$s:%4$d,SSL://%1$s:%5$d"
                .formatted(Ports.LOOPBACK, plainPort, saslPort, tlsPort, mutualTlsPort);
        String controller = Ports.LOOPBACK + ":" + controllerPort;
        Properties settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put(
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL,CONTROLLER:PLAINTEXT");
        settings.put("listeners", listeners + ",CONTROLLER://" + controller);
        settings.put("advertised.listeners", listeners);
        settings.put("log.dirs", home.resolve("data").toString());
        for (String store : List.of("ssl.keystore.", "ssl.truststore.")) {
            settings.put(store + "location", SelfSigned.loopbackStore().toString());
            settings.put(store + "password", SelfSigned.STORE_PASSWORD);
        }
        settings.put("listener.name.ssl.ssl.client.auth", "required");
        settings.put("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512");
        for (String listener : List.of("listener.name.sasl_plaintext.", "listener.name.sasl_ssl.")) {
            settings.put(
                    listener + "plain.sasl.jaas.config",
                    "org.apache.kafka.common.security.plain.PlainLoginModule required user_%s=\"%s\";"
                            .formatted(
                                    Broker.ACCOUNT.username(),
                                    Broker.ACCOUNT.password().replaceAll("[\"\\\\]", "\\\\$0")));
            settings.put(
                    listener + "scram-sha-512.sasl.jaas.config",
                    "org.apache.kafka.common.security.scram.ScramLoginModule required;");
        }
        // What one small node needs. All else is as a broker comes, the creation of topics on first use too.
        List.of(
                        "offsets.topic.replication.factor",
                        "offsets.topic.num.partitions",
                        "transaction.state.log.replication.factor",
                        "transaction.state.log.min.isr",
                        "transaction.state.log.num.partitions",
                        "num.network.threads")
                .forEach(name -> settings.put(name, "1"));
        settings.put("group.initial.rebalance.delay.ms", "0");
        settings.put("log.cleaner.dedupe.buffer.size", "4194304");
        settings.put("log.index.size.max.bytes", "65536");
        try (OutputStream file =
                Files.newOutputStream(Files.createDirectories(home).resolve("server.properties"))) {
            settings.store(file, null);
            return home.resolve("server.properties");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Machine.JAVA,
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                CLASS_PATH));
        command.addAll(List.of(arguments));
        return command;
    }

    private static String classPath() {
        try (InputStream written = BrokerProcess.class.getResourceAsStream("broker.classpath")) {
            return new String(
                            requireNonNull(written, "Build testkit with Maven").readAllBytes(), UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

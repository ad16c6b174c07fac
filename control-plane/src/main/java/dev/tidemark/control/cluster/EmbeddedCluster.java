package dev.tidemark.control.cluster;

import dev.tidemark.control.settings.InstanceDirectory;
import dev.tidemark.control.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.FlinkException;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.util.FileSystemUtils;

/** A session cluster in this process. It listens on loopback, and only to holders of its key. */
class EmbeddedCluster implements DisposableBean {
    private static final String LOOPBACK = "127.0.0.1";

    private final Configuration configuration;
    private final MiniCluster cluster;
    private final LocalGauges gauges = new LocalGauges();
    private final LoggingSystem logging;

    EmbeddedCluster(Settings settings, InstanceDirectory own, FlinkSettings flink, LoggingSystem logging)
            throws Exception {
        this.logging = logging;
        Path home = Files.createDirectories(own.path().resolve("flink"));
        Map<String, String> chosen = new HashMap<>(ClusterKeys.settings(home));
        chosen.putAll(defaults(emptied(home.resolve("tmp"))));
        chosen.putAll(flink.properties());
        Plugins.load(settings.dataDir(), flink, chosen);
        chosen.keySet().removeIf(Plugins::isOfS3);
        configuration = Configuration.fromMap(chosen);
        cluster = new InProcessFlink(
                new MiniClusterConfiguration.Builder()
                        .setConfiguration(configuration)
                        .setNumSlotsPerTaskManager(flink.slots())
                        .setCommonBindAddress(LOOPBACK)
                        .build(),
                gauges);
        cluster.start();
    }

    URI url() {
        return cluster.getRestAddress().join();
    }

    GaugeSource gauges() {
        return gauges;
    }

    Configuration configuration() {
        return configuration;
    }

    @Override
    public void destroy() throws Exception {
        // The cluster's parts report each other's going as failures.
        Stream.of("org.apache.flink", "org.apache.pekko")
                .forEach(logger -> logging.setLogLevel(logger, LogLevel.ERROR));
        try {
            cluster.close();
        } catch (FlinkException unclean) {
            // It has given up waiting for someone to fetch a recent savepoint's outcome, and has closed all the same.
            if (ExceptionUtils.findThrowable(unclean, TimeoutException.class).isEmpty()) {
                throw unclean;
            }
        }
    }

    private static Map<String, String> defaults(Path temporary) {
        Map<String, String> settings = new HashMap<>();
        settings.put("rest.address", LOOPBACK);
        settings.put("rest.bind-address", LOOPBACK);
        settings.put("rest.bind-port", "0");
        settings.put("jobmanager.bind-host", LOOPBACK);
        settings.put("taskmanager.host", LOOPBACK);
        settings.put("taskmanager.bind-host", LOOPBACK);
        settings.put("io.tmp.dirs", temporary.toString());
        settings.put("web.tmpdir", temporary.toString());
        // All jobs share this process's classes and drivers, so restarts neither fill the metaspace nor start cold.
        settings.put("classloader.resolve-order", "parent-first");
        settings.put("classloader.check-leaked-classloader", "false");
        settings.put("web.refresh-interval", "400ms");
        // Jobs keep their state on the heap. Only one out of Kafka needs buffers, a small one for each pair of tasks.
        settings.put("taskmanager.memory.segment-size", "4kb");
        settings.put("taskmanager.memory.network.min", "8m");
        settings.put("taskmanager.memory.network.max", "8m");
        settings.put("taskmanager.memory.managed.size", "8m");
        // Parts of one process cannot lose each other, but a long pause of it would look so.
        settings.put("heartbeat.timeout", "1d");
        // The cluster does not shut down before the outcome of each savepoint has been fetched, or is this old.
        settings.put("rest.async.store-duration", "1s");
        // Every ended job is listed in each overview until newer ones push it out.
        settings.put("jobstore.max-capacity", "200");
        settings.put("blob.service.cleanup.interval", "60");
        return settings;
    }

    /** A killed process leaves its files behind. */
    private static Path emptied(Path directory) throws IOException {
        FileSystemUtils.deleteRecursively(directory);
        return Files.createDirectories(directory);
    }
}

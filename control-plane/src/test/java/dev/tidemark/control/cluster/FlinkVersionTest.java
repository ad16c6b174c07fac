package dev.tidemark.control.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.sun.net.httpserver.HttpServer;
import dev.tidemark.control.startup.StartRefused;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class FlinkVersionTest {
    private static final String OVERVIEW = """
            {"taskmanagers": 1, "slots-total": 1, "slots-available": 1, "jobs-running": 0, "jobs-finished": 0,
             "jobs-cancelled": 0, "jobs-failed": 0, "flink-version": "%s", "flink-commit": "abc"}""";

    @Test
    void onlyAnotherMinorVersionStopsTheStartOrAJob() throws Exception {
        var answered = new AtomicReference<>("1.20.1");
        HttpServer cluster = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        cluster.createContext("/", exchange -> {
            byte[] body = OVERVIEW.formatted(answered.get()).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        cluster.start();
        URI url = URI.create("http://127.0.0.1:" + cluster.getAddress().getPort());
        var settings =
                new FlinkSettings(url, false, "state", 1, Duration.ofSeconds(1), Duration.ofSeconds(1), null, Map.of());
        try (var rest = new FlinkRest(settings, Optional.empty())) {
            var version = new FlinkVersion(rest, settings);
            assertThatExceptionOfType(StartRefused.class)
                    .isThrownBy(version::afterPropertiesSet)
                    .withMessageContaining("runs Flink 1.20, and this release needs Flink 2.2.");
            answered.set("2.20.0");
            assertThatExceptionOfType(ClusterException.class)
                    .isThrownBy(version::require)
                    .matches(ClusterException::answered);
            answered.set("2.2.9-vendor");
            assertThatNoException().isThrownBy(version::require);

            cluster.stop(0);
            assertThatNoException().isThrownBy(version::afterPropertiesSet);
        } finally {
            cluster.stop(0);
        }
    }
}

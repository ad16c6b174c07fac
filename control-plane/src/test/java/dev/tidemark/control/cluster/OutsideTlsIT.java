package dev.tidemark.control.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.testkit.Service;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.runtime.rest.messages.ClusterOverviewHeaders;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** To this JVM, the cluster inside the shared service is an outside one that demands mutual TLS. */
class OutsideTlsIT {
    private static final String SSL = "flink.properties.security.ssl.";

    private final Service service = Service.shared();
    private final String keys = service.dataDir().resolve("flink/cluster.p12").toString();
    private final Map<String, String> settings = new HashMap<>(Map.of(
            "flink.url",
            service.get("/status").at("/cluster/url").asString(),
            "flink.state-dir",
            "unused",
            SSL + "protocol",
            "TLSv1.3",
            SSL + "algorithms",
            "TLS_AES_128_GCM_SHA256",
            SSL + "rest.truststore",
            keys,
            SSL + "rest.truststore-password",
            "tidemark"));

    @Test
    void theClusterAnswersOnceTheClientHasItsKey() throws Exception {
        assertThatThrownBy(this::taskManagers).isInstanceOf(ClusterException.class);

        settings.put(SSL + "rest.authentication-enabled", "true");
        settings.put(SSL + "rest.keystore", keys);
        settings.put(SSL + "rest.keystore-password", "tidemark");
        settings.put(SSL + "rest.key-password", "tidemark");

        assertThat(taskManagers()).isEqualTo(1);

        // Its certificate names 127.0.0.1 alone.
        settings.compute("flink.url", (name, url) -> url.replace("127.0.0.1", "localhost"));
        assertThatThrownBy(this::taskManagers).hasMessageContainingAll("certificate is not trusted", "localhost");
        settings.put(SSL + "verify-hostname", "false");
        assertThat(taskManagers()).isEqualTo(1);
    }

    @Test
    void aCertificateOfNoKnownAuthorityIsReportedAsThat() {
        settings.keySet().removeIf(name -> name.contains("truststore"));

        assertThatThrownBy(this::taskManagers).hasMessageContaining("certificate is not trusted");
    }

    @Test
    void passwordsLeaveThisMachineInClearOnlyIfThatIsAllowed() {
        settings.put("flink.url", "http://flink.example:8081");
        assertThatThrownBy(this::bound).rootCause().hasMessageContaining("allow-plain-http");

        settings.put("flink.allow-plain-http", "true");
        assertThat(bound().embedded()).isFalse();
    }

    private FlinkSettings bound() {
        return new Binder(new MapConfigurationPropertySource(settings)).bindOrCreate("flink", FlinkSettings.class);
    }

    private int taskManagers() throws Exception {
        try (FlinkRest rest = new FlinkRest(bound(), Optional.empty())) {
            return rest.get(ClusterOverviewHeaders.getInstance()).getNumTaskManagersConnected();
        }
    }
}

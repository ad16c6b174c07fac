package dev.tidemark.control.copy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.env.Environment;

class CopyEnvironmentTest {
    @Test
    void theVariablesOfAServiceDoNotLeadACopyToItsStoreOrCluster() {
        Map<String, Object> variables = Map.of(
                "SPRING_DATASOURCE_URL", "x",
                "SERVER_ADDRESS", "x",
                "TIDEMARK_DATADIR", "x",
                "TIDEMARK_FLINK_URL", "x",
                "TIDEMARK_FLINK_STATE_DIR", "x",
                "TIDEMARK_ALERTS_WEBHOOKURL", "x",
                "TIDEMARK_SECURITY_OPEN", "x",
                "TIDEMARK_SECURITY_SECRETKEY", "x",
                "TIDEMARK_DRIVERSDIR", "x");

        assertThat(CopyEnvironment.taken(variables))
                .containsOnlyKeys("TIDEMARK_SECURITY_SECRETKEY", "TIDEMARK_DRIVERSDIR");
    }

    @Test
    void norDoesItsFileOfSettings(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("service.yaml"), """
                spring.datasource.url: jdbc:postgresql://db/tidemark
                tidemark:
                  data-dir: /var/lib/tidemark
                  files.root: /srv/lake
                  flink: {url: "https://flink", properties: {s3.access-key: key}}
                """);

        Environment copy = CopyEnvironment.of(directory, "token", file);

        assertThat(copy.getProperty("spring.datasource.url")).isNull();
        assertThat(copy.getProperty("tidemark.flink.url")).isNull();
        assertThat(copy.getProperty("tidemark.data-dir")).isEqualTo(directory.toString());
        assertThat(copy.getProperty("tidemark.files.root")).isEqualTo("/srv/lake");
        assertThat(copy.getProperty("tidemark.flink.properties.s3.access-key")).isEqualTo("key");
    }
}

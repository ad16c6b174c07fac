package dev.tidemark.control.security;

import static dev.tidemark.control.Problems.assertProblem;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.JsonClient;
import dev.tidemark.testkit.Service;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The defaults: no way in for another account of this machine, or for a page from another site. */
class LoopbackIT {
    private final Service api = Service.shared();

    @Test
    void anotherOriginIsRefused() {
        assertProblem(
                api.send("POST", "/syncs/any/pause", null, "Origin", "https://other.example"), 403, null, "Origin");
        assertThat(api.send("GET", "/syncs", null, "Origin", api.url()).status())
                .isEqualTo(200);
    }

    @Test
    void onlyTheOwnerOfTheDataDirectoryIsAnAdmin() throws IOException {
        JsonClient stranger = new JsonClient(api.port());

        assertProblem(stranger.send("GET", "/connections", null), 401, null, "admin.token");
        assertProblem(stranger.send("POST", "/syncs/preview", "{}"), 401, null);
        assertThat(api.get("/session").path("role").asString()).isEqualTo("ADMIN");
        assertThat(Files.getPosixFilePermissions(api.dataDir())).isEqualTo(fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(api.tokenFile())).isEqualTo(fromString("rw-------"));
        assertThat(api.log()).doesNotContain(api.token().orElseThrow());
    }

    @Test
    void pagesCannotBeFramedAndNoSettingsAreShown() {
        assertThat(api.send("GET", "/swagger-ui/index.html", null).headers().firstValue("X-Frame-Options"))
                .contains("DENY");
        assertThat(api.send("GET", "/actuator/env", null).status()).isEqualTo(404);
        assertThat(api.send("GET", "/actuator/heapdump", null).status()).isEqualTo(404);
    }
}

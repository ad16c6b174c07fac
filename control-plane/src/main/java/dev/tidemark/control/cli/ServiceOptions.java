package dev.tidemark.control.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tidemark.core.connection.TlsMode;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the service is, and its token. */
final class ServiceOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The service. By default TIDEMARK_URL, else http://127.0.0.1:8080.")
    private @Nullable String url;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "By default TIDEMARK_TOKEN, else admin.token in the data directory.")
    private @Nullable String token;

    @Option(
            names = {"--data-dir", "--tidemark.data-dir"},
            paramLabel = "DIR",
            description = "The service's. By default TIDEMARK_DATADIR, else tidemark-data.")
    private @Nullable String dataDir;

    @Option(names = "--allow-plain-http", description = "Send the token and passwords to another machine without TLS.")
    private boolean allowPlainHttp;

    /** @param timeout null for none */
    Api open(@Nullable Duration timeout) {
        URI address = address();
        boolean local = TlsMode.isLoopback(address.getHost());
        if (!local && !allowPlainHttp && !address.getScheme().equalsIgnoreCase("https")) {
            throw Failure.invalid(
                    "%s is plain HTTP, and requests carry the token and passwords.".formatted(address),
                    "Give an https URL or, on a network that you trust, --allow-plain-http.");
        }
        String secret = given(token, "TIDEMARK_TOKEN");
        // The token of a service on this machine goes to another only if its directory is named.
        if (secret == null && (local || dataDir != null)) {
            secret = stored(
                    Path.of(requireNonNullElse(given(dataDir, "TIDEMARK_DATADIR"), "tidemark-data"), "admin.token"));
        }
        if (secret != null && !secret.matches("\\p{Print}+")) {
            throw Failure.invalid(
                    "The token is not one line of ASCII.", "Give it as the service's settings or admin.token have it.");
        }
        return new Api(address, secret, timeout);
    }

    private URI address() {
        String text = requireNonNullElse(given(url, "TIDEMARK_URL"), "127.0.0.1:8080");
        try {
            URI address = new URI(text.contains("://") ? text : "http://" + text);
            if (address.getHost() != null
                    && address.getPort() <= 0xFFFF
                    && address.getUserInfo() == null
                    && address.getQuery() == null
                    && address.getFragment() == null
                    && address.getScheme().matches("(?i)https?")) {
                return address;
            }
        } catch (URISyntaxException malformed) {
            // Its message repeats the text, which may hold a password.
        }
        throw Failure.invalid(
                "The service's URL is not an http or https address without a user.",
                "Write --url or TIDEMARK_URL like https://tidemark.example.com:8080.");
    }

    private static @Nullable String given(@Nullable String flag, String variable) {
        String value = flag == null ? System.getenv(variable) : flag;
        return value == null || value.isBlank() ? null : value.strip();
    }

    /** Null if there is none, as with a service that is open. */
    private static @Nullable String stored(Path file) {
        try {
            return Files.readString(file).replace("\uFEFF", "").strip();
        } catch (NoSuchFileException none) {
            return null;
        } catch (IOException unreadable) {
            throw new Failure(
                    ExitCode.UNREACHABLE,
                    "The token cannot be read: %s.".formatted(unreadable),
                    "Run the command as the service's account, or set TIDEMARK_TOKEN.");
        }
    }
}

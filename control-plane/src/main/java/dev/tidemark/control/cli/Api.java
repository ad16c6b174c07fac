package dev.tidemark.control.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.control.web.Durations;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * Calls a service, and turns whatever is no success into a {@link Failure}. Java's newer HTTP client would take longer
 * to start than most commands take to run.
 */
final class Api {
    private static final int CONNECT_MILLIS = 10_000;

    /** Registering thousands of tables takes minutes. */
    private static final Duration LONGEST_ANSWER = Duration.ofMinutes(30);

    private final String url;
    private final @Nullable String token;
    private final @Nullable Duration timeout;
    private final Instant began = Instant.now();
    private volatile Instant answeredAt = Instant.EPOCH;

    /** @param timeout for all calls together; null for none */
    Api(URI url, @Nullable String token, @Nullable Duration timeout) {
        this.url = url.toString().replaceFirst("/+$", "");
        this.token = token;
        this.timeout = timeout;
    }

    static String sync(String name) {
        return "/syncs/" + URLEncoder.encode(name.strip(), UTF_8).replace("+", "%20");
    }

    JsonNode get(String path) {
        return call("GET", path, null);
    }

    JsonNode post(String path) {
        return call("POST", path, null);
    }

    JsonNode post(String path, JsonNode body) {
        return call("POST", path, body);
    }

    JsonNode put(String path, JsonNode body) {
        return call("PUT", path, body);
    }

    void delete(String path) {
        call("DELETE", path, null);
    }

    /** The service's clock at its last answer, rounded down to a second. */
    Instant answeredAt() {
        return answeredAt;
    }

    private JsonNode call(String method, String path, @Nullable JsonNode body) {
        int patience = patienceMillis();
        try {
            var http = (HttpURLConnection) URI.create(url + path).toURL().openConnection();
            http.setRequestMethod(method);
            http.setInstanceFollowRedirects(false);
            http.setConnectTimeout(Math.min(CONNECT_MILLIS, patience));
            http.setReadTimeout(patience);
            http.setRequestProperty("Accept", "application/json, application/problem+json");
            if (token != null) {
                http.setRequestProperty("Authorization", "Bearer " + token);
            }
            if (body != null) {
                http.setDoOutput(true);
                http.setRequestProperty("Content-Type", "application/json");
                try (OutputStream out = http.getOutputStream()) {
                    out.write(body.toString().getBytes(UTF_8));
                }
            }
            return answer(http);
        } catch (IOException silent) {
            if (silent instanceof SocketTimeoutException) {
                patienceMillis();
            }
            throw new Failure(
                    ExitCode.UNREACHABLE,
                    "The service at %s does not answer: %s.".formatted(url, silent),
                    "Start it, or name another in --url or TIDEMARK_URL.");
        }
    }

    private JsonNode answer(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        answeredAt = Instant.ofEpochMilli(http.getDate());
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new Failure(
                    ExitCode.UNREACHABLE,
                    token == null
                            ? "The service asks for a token, and none was found."
                            : "The service does not take the token.",
                    "Set TIDEMARK_TOKEN, or name the service's data directory in --data-dir.");
        }
        JsonNode answer;
        try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
            answer =
                    in == null ? MissingNode.getInstance() : JsonMapper.shared().readTree(in);
        } catch (JacksonException notJson) {
            answer = MissingNode.getInstance();
        }
        if (status / 100 == 2 && (answer.isContainer() || status == HttpURLConnection.HTTP_NO_CONTENT)) {
            return answer;
        }
        if (!answer.has("mend")) {
            throw new Failure(
                    ExitCode.UNREACHABLE,
                    "The answer of %s, with status %d, is not Tidemark's.".formatted(url, status),
                    "Check --url, and any proxy in front of the service.");
        }
        String field = answer.hasNonNull("field") ? " (" + answer.path("field").asString() + ")" : "";
        throw new Failure(
                codeOf(status),
                answer.path("detail").asString() + field,
                answer.path("mend").asString(),
                status);
    }

    private static ExitCode codeOf(int status) {
        return switch (status) {
            case 400, 413 -> ExitCode.INVALID;
            case 403, 503 -> ExitCode.UNREACHABLE;
            case 500 -> ExitCode.ERROR;
            default -> ExitCode.REFUSED;
        };
    }

    /** Throws once the timeout has passed. */
    private int patienceMillis() {
        if (timeout == null) {
            return (int) LONGEST_ANSWER.toMillis();
        }
        long left = timeout.minus(Duration.between(began, Instant.now())).toMillis();
        if (left <= 0) {
            throw new Failure(
                    ExitCode.TIMEOUT,
                    "The timeout of %s has passed.".formatted(Durations.print(timeout)),
                    "Run the command again, or raise --timeout.");
        }
        return (int) Math.min(left + 1, LONGEST_ANSWER.toMillis());
    }
}

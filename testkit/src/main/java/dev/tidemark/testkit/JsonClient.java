package dev.tidemark.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Speaks JSON to a server on loopback. A body that is a string is sent as it is; any other is serialised. The methods
 * named after a verb fail with an {@link AssertionError} unless the answer is a success.
 */
public class JsonClient {
    static final JsonMapper JSON = new JsonMapper();

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final int port;

    public JsonClient(int port) {
        this.port = port;
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    /** What each request carries, unless it is given another Authorization header. */
    public Optional<String> token() {
        return Optional.empty();
    }

    public JsonNode get(String path) {
        return call("GET", path, null);
    }

    public JsonNode post(String path) {
        return call("POST", path, null);
    }

    public JsonNode post(String path, Object body) {
        return call("POST", path, body);
    }

    public JsonNode put(String path, Object body) {
        return call("PUT", path, body);
    }

    public JsonNode patch(String path, Object body) {
        return call("PATCH", path, body);
    }

    public void delete(String path) {
        call("DELETE", path, null);
    }

    private JsonNode call(String method, String path, @Nullable Object body) {
        Reply reply = send(method, path, body);
        if (reply.status() >= 300) {
            throw new AssertionError(method + " " + path + " answered " + reply.status() + ": " + reply.body());
        }
        return reply.json();
    }

    /** Returns the answer whatever its status. {@code headers} are names and values in turn. */
    public Reply send(String method, String path, @Nullable Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path))
                .timeout(Duration.ofSeconds(90))
                .method(method, BodyPublishers.noBody());
        if (body != null) {
            request.method(
                            method,
                            BodyPublishers.ofString(body instanceof String text ? text : JSON.writeValueAsString(body)))
                    .header(
                            "Content-Type",
                            method.equals("PATCH") ? "application/merge-patch+json" : "application/json");
        }
        token().ifPresent(token -> request.setHeader("Authorization", "Bearer " + token));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + url() + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}

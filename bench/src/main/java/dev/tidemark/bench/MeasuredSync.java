package dev.tidemark.bench;

import static org.awaitility.Awaitility.await;

import dev.tidemark.bench.peers.Route;
import dev.tidemark.testkit.Broker;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.FlinkProcesses;
import dev.tidemark.testkit.Ports;
import dev.tidemark.testkit.Relay;
import dev.tidemark.testkit.Service;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** One sync in a service of its own, which is started as a user would start it. */
final class MeasuredSync implements AutoCloseable {
    private static final String PATH = "/syncs/bench";
    private static final long NEAR_THE_END_ROWS = 600_000;

    private final Service service;

    private final Map<String, String> target;

    MeasuredSync(Database source, Database target, boolean tls) {
        service = start(target.serviceFlags());
        service.addConnection("source", source.url() + Route.mysqlOptions(tls), source.reader());
        service.addConnection(
                "target", target.url() + (target.isMySql() ? Route.mysqlOptions(tls) : ""), target.writer());
        this.target = Map.of("connection", "target");
    }

    MeasuredSync(Database source, Broker broker, String topic, boolean tls) {
        service = start(List.of());
        service.addConnection("source", source.url() + Route.mysqlOptions(tls), source.reader());
        this.target = Map.of("connection", service.addBroker(broker), "topic", topic);
    }

    /** On a cluster of its own, with both databases behind relays. */
    MeasuredSync(FlinkProcesses flink, Database source, Relay toSource, Database target, Relay toTarget) {
        service = start(List.of(flink.serviceFlags()));
        service.addConnection("source", toSource.url(source) + Route.mysqlOptions(false), source.reader());
        service.addConnection("target", toTarget.url(target), target.writer());
        this.target = Map.of("connection", "target");
    }

    private static Service start(List<String> flags) {
        return Service.startPrivate(Ports.free(), List.of("-Xmx1g"), flags);
    }

    /** Every setting but those given has its default. No repair may make up for the sync's own mistakes. */
    void register(String table, String offsetColumn, Map<String, Object> settings) {
        register(Map.of("connection", "source", "table", table, "offsetColumn", offsetColumn), settings);
    }

    /** The same with deletes, which only the log may bring. */
    void registerOnLog(String table) {
        register(Following.LOG.source(table), Map.of("deletes", "delete", "deletesEvery", "off"));
    }

    private void register(Map<String, String> source, Map<String, Object> settings) {
        Map<String, Object> definition = new HashMap<>(settings);
        definition.put("name", "bench");
        definition.put("repairEvery", "off");
        definition.putIfAbsent("deletes", "ignore");
        definition.put("source", source);
        definition.put("target", target);
        service.post("/syncs", definition);
    }

    void registerOrdersWithDefaults(int parallelism) {
        registerOrdersWithDefaults(parallelism, Following.INCREMENTAL);
    }

    void registerOrdersWithDefaults(int parallelism, Following mode) {
        register(parallelism, mode.source("orders"));
    }

    void registerOrdersPolledBy(String offsetColumn, int parallelism) {
        register(parallelism, Map.of("connection", "source", "table", "orders", "offsetColumn", offsetColumn));
    }

    private void register(int parallelism, Map<String, String> source) {
        service.post("/syncs", Map.of("name", "bench", "parallelism", parallelism, "source", source, "target", target));
    }

    void registerAllTablesWithDefaults() {
        Map<String, String> source = Map.of("connection", "source", "tablePattern", ".*");
        service.post("/syncs", Map.of("name", "bench", "source", source, "target", target));
    }

    /** Asks the sync to catch up, and waits until it says that it has. */
    void catchUp() {
        awaitEqualAsOf(
                Instant.parse(service.post(PATH + "/catch-up").path("equalAsOf").asString()));
    }

    void awaitEqualAsOf(Instant moment) {
        awaitLag(
                Duration.ofSeconds(1),
                lag -> lag.path("equalAsOf").isString()
                        && !Instant.parse(lag.path("equalAsOf").asString()).isBefore(moment));
    }

    long liveHeapBytes() {
        return service.liveHeapBytes();
    }

    /** Another sync, of a thousand orders, which goes on polling. */
    void startSmallNeighbour(Database source) {
        source.execute(
                "CREATE TABLE IF NOT EXISTS few LIKE orders",
                "INSERT IGNORE INTO few SELECT * FROM orders ORDER BY id LIMIT 1000");
        Map<String, String> few = Map.of("connection", "source", "table", "few");
        service.post("/syncs", Map.of("name", "few", "source", few, "target", target));
        await().atMost(Duration.ofMinutes(1)).until(() -> isCaughtUp(service.get("/syncs/few/lag")));
    }

    void awaitCaughtUp() {
        // Answers cost the service time, so it is asked often only near the end.
        awaitLag(Duration.ofSeconds(1), MeasuredSync::isNearTheEnd);
        awaitLag(MeasuredSync::isCaughtUp);
    }

    private static boolean isNearTheEnd(JsonNode lag) {
        return lag.path("state").asString().equals("RUNNING")
                && lag.path("rowsBehind").asLong(0) < NEAR_THE_END_ROWS;
    }

    private static boolean isCaughtUp(JsonNode lag) {
        return lag.path("phase").asString("").equals("TAILING")
                && lag.path("rowsBehind").asLong(-1) == 0;
    }

    void awaitLag(Predicate<JsonNode> wanted) {
        awaitLag(Duration.ofMillis(250), wanted);
    }

    private void awaitLag(Duration interval, Predicate<JsonNode> wanted) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(interval)
                .atMost(Duration.ofMinutes(30))
                .until(this::lag, wanted);
    }

    JsonNode lag() {
        JsonNode lag = service.get(PATH + "/lag");
        if (lag.path("state").asString().equals("FAILED")) {
            throw new IllegalStateException(service.get(PATH).path("error") + " See " + service.logFile());
        }
        return lag;
    }

    /** Gives the verification once it has ended. */
    JsonNode verify(boolean repair) {
        service.post(PATH + "/verifications", Map.of("repair", repair));
        return awaitEnded("REQUEST");
    }

    /** Only the schedule starts a comparison of keys. Gives the first one. */
    JsonNode searchForDeletes() {
        service.patch(PATH, Map.of("deletesEvery", "1s"));
        JsonNode first = awaitEnded("DELETES");
        service.patch(PATH, Map.of("deletesEvery", "1d"));
        return first;
    }

    private JsonNode awaitEnded(String cause) {
        return await().pollInSameThread()
                .pollInterval(Duration.ofMillis(500))
                .atMost(Duration.ofMinutes(30))
                .until(
                        () -> service.get(PATH + "/verifications").path(0),
                        newest -> newest.path("cause").asString("").equals(cause)
                                && newest.path("endedAt").isString());
    }

    Path dataDir() {
        return service.dataDir();
    }

    @Override
    public void close() {
        service.close();
    }
}

package dev.tidemark.control.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "status",
        description = "Shows each sync's state, health and lag. Ends with 6 if one is FAILED, DEGRADED or BEHIND.")
final class StatusCommand extends Subcommand {
    private static final Set<String> UNHEALTHY = Set.of("FAILED", "DEGRADED", "BEHIND");

    @Mixin
    private ServiceOptions service = new ServiceOptions();

    @Override
    ExitCode run(Output output) {
        JsonNode status = service.open(null).get("/status");
        output.result().setAll((ObjectNode) status);
        List<JsonNode> syncs = status.path("syncs").valueStream().toList();
        int width = syncs.stream()
                .mapToInt(sync -> Definitions.nameOf(sync).length())
                .reduce(4, Math::max);
        String columns = "%-" + width + "s  %-10s  %-10s  %11s  %14s  %s";
        output.line(columns, "SYNC", "STATE", "HEALTH", "ROWS BEHIND", "SECONDS BEHIND", "EQUAL AS OF");
        List<String> troubles = new ArrayList<>();
        for (JsonNode sync : syncs) {
            JsonNode lag = sync.path("lag");
            String health = lag.at("/health/status").asString();
            output.line(
                    columns,
                    Definitions.nameOf(sync),
                    sync.path("state").asString(),
                    health,
                    lag.hasNonNull("rowsBehind") ? lag.path("rowsBehind").asLong() : "-",
                    lag.hasNonNull("secondsBehind")
                            ? Math.round(lag.path("secondsBehind").asDouble())
                            : "-",
                    lag.hasNonNull("equalAsOf")
                            ? Instant.parse(lag.path("equalAsOf").asString()).truncatedTo(ChronoUnit.SECONDS)
                            : "-");
            if (UNHEALTHY.contains(health) || sync.path("state").asString().equals("FAILED")) {
                troubles.add("%s: %s %s"
                        .formatted(
                                Definitions.nameOf(sync),
                                lag.at("/health/reason").asString(),
                                SyncWatch.describe(sync.path("error")))
                        .strip());
            }
        }
        if (!status.at("/cluster/reachable").asBoolean()) {
            troubles.add("The Flink cluster does not answer: "
                    + status.at("/cluster/error").asString());
        }
        troubles.forEach(trouble -> output.line("%s", trouble));
        return troubles.isEmpty() ? ExitCode.OK : ExitCode.STUCK;
    }
}

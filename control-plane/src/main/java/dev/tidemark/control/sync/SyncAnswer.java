package dev.tidemark.control.sync;

import dev.tidemark.control.run.RunStatus;
import dev.tidemark.control.run.SyncState;
import dev.tidemark.control.web.Durations;
import dev.tidemark.core.compare.ledger.Summary;
import dev.tidemark.core.compare.ledger.Verdict;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.mirror.MirrorStatus;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(name = "Sync", description = "A sync's definition, with every choice filled in, and how it is doing.")
record SyncAnswer(
        @Schema(format = "uuid") String id,
        @Schema(example = "orders") String name,
        SyncState state,

        @Schema(description = "Why it is not running.") @Nullable
        Fault error,

        List<Warning> warnings,

        @Schema(description = "The offset that `startFrom` or `PUT …/offset` stood for. Null after a load.") @Nullable
        String startedAfter,

        @Schema(description = "When the last comparison began that found no difference.") @Nullable
        Instant lastEqualAt,

        @Schema(description = "What the last complete verification of whole rows found.") @Nullable
        Verdict lastVerification,

        @Schema(description = "When its `schedule` next lets it run. Null within its hours, and while it is paused.")
        @Nullable
        Instant restsUntil,

        SourceDefinition source,
        TargetDefinition target,
        @Schema(example = "1s") String pollInterval,
        @Schema(example = "60s") String settleTime,
        @Schema(example = "2") int parallelism,
        @Schema(example = "100000") int splitRows,
        @Schema(example = "10000") int batchRows,
        @Schema(example = "false") boolean strictValues,
        @Schema(example = "delete") String deletes,
        @Schema(example = "auto") String deletesEvery,
        @Schema(example = "auto") String compareEvery,
        @Schema(example = "auto") String repairEvery,
        @Schema(example = "10%") String sourceBudget,
        @Schema(example = "1h") String failAfter,

        @Schema(description = "Null for no limit.") @Nullable
        Integer maxRowsPerSecond,

        @Schema(example = "5m") String queryTimeout,
        @Schema(example = "follow") String onSchemaChange,

        @Schema(description = "Null unless a sync out of Kafka is rescaled unasked.") @Nullable
        Integer maxParallelism,

        @Schema(description = "Null unless the source is Kafka.") @Nullable
        String rescaleCooldown,

        @Schema(description = "Null if it always runs.") @Nullable
        Hours schedule,

        Map<String, TableOverride> overrides) {
    /** The fields that a request does not have. */
    static final List<String> REPORTED = List.of(
            "id", "state", "error", "warnings", "startedAfter", "lastEqualAt", "lastVerification", "restsUntil");

    /** @param warnings those that have arisen since it was registered */
    static SyncAnswer of(
            StoredSync sync,
            RunStatus status,
            List<Warning> warnings,
            Summary verified,
            MirrorStatus mirror,
            @Nullable Instant restsUntil) {
        Registration registration = sync.registration();
        Definition chosen = registration.chosen();
        Tuning tuning = chosen.tuning();
        return new SyncAnswer(
                sync.id(),
                chosen.name(),
                status.state(),
                status.error(),
                merged(warnings, registration.warningsThatHold()),
                registration.startedAfter(),
                Stream.of(verified.lastEqualAt(), mirror.lastEqualAt())
                        .filter(Objects::nonNull)
                        .max(Instant::compareTo)
                        .orElse(null),
                verified.lastVerdict(),
                restsUntil,
                chosen.source(),
                chosen.target(),
                Durations.print(tuning.pollInterval()),
                Durations.print(tuning.settleTime()),
                tuning.parallelism(),
                tuning.splitRows(),
                tuning.batchRows(),
                tuning.strictValues(),
                chosen.printedDeletes(),
                Intervals.print(tuning.intervals().deletesEvery()),
                Intervals.print(tuning.intervals().compareEvery()),
                Intervals.print(tuning.intervals().repairEvery()),
                tuning.intervals().printedBudget(),
                Durations.print(tuning.failAfter()),
                tuning.care().limits().rowsPerSecond(),
                Durations.print(tuning.care().limits().queryTimeout()),
                tuning.care().onSchemaChange(),
                tuning.maxParallelism(),
                tuning.printedCooldown(),
                tuning.care().schedule(),
                chosen.overrides());
    }

    /** Where both speak of one thing, the job's word is the newer. */
    private static List<Warning> merged(List<Warning> ofJob, List<Warning> ofRegistration) {
        List<String> codes = ofJob.stream().map(Warning::code).toList();
        List<Warning> all = new ArrayList<>(ofJob);
        ofRegistration.stream().filter(one -> !codes.contains(one.code())).forEach(all::add);
        return all;
    }
}

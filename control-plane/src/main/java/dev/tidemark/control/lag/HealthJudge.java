package dev.tidemark.control.lag;

import static java.util.Objects.requireNonNull;

import dev.tidemark.control.lag.Health.Status;
import dev.tidemark.control.run.SyncState;
import dev.tidemark.core.mirror.MirrorStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides how one sync is doing, from its state, lag and warnings over time. Thread-safe. */
final class HealthJudge {
    static final String TARGET_DIFFERS = "TARGET_DIFFERS";

    /** Something has gone wrong. Other warnings tell the limits of a choice. */
    private static final Set<String> URGENT = Set.of(
            "CLOCK_MISMATCH",
            "NO_CHECKPOINT",
            MirrorStatus.DELETES_HELD,
            MirrorStatus.COMPARISON_FAILED,
            MirrorStatus.KEYS_OVERLAP,
            MirrorStatus.ROWS_NOT_REPAIRED,
            "TABLES_SKIPPED",
            "TOPIC_DELETED",
            "RECORDS_LOST",
            "DEAD_LETTERS",
            "TOO_FEW_READERS",
            TARGET_DIFFERS);

    /** These mostly pass by themselves, and are urgent only once they have lasted. */
    private static final Set<String> URGENT_IF_LASTING =
            Set.of("OFFSET_REGRESSED", "TABLE_UNREADABLE", "TABLE_UNWRITABLE");

    private static final Duration LASTING = Duration.ofSeconds(15);

    /**
     * What is known of a sync at one moment.
     *
     * @param overdue how far it is behind, beyond the pauses that its own settings ask for
     * @param codes those of its warnings
     */
    record Symptoms(SyncState state, boolean measured, Duration overdue, List<String> codes) {}

    private final Duration threshold;
    private final Map<String, Instant> seenSince = new HashMap<>();
    private @Nullable Instant measuredAt;
    private boolean behind;

    HealthJudge(Duration threshold) {
        this.threshold = threshold;
    }

    synchronized Health judge(Symptoms now, Instant at) {
        boolean idle = EnumSet.of(SyncState.PAUSING, SyncState.PAUSED, SyncState.FAILED, SyncState.FINISHED)
                .contains(now.state());
        measuredAt = now.measured() || idle || measuredAt == null ? at : measuredAt;
        Duration unmeasured = Duration.between(measuredAt, at);
        Duration lag = now.overdue().compareTo(unmeasured) > 0 ? now.overdue() : unmeasured;
        // A lag counts as over at half the threshold, so that one near the threshold does not come and go.
        behind = !idle
                && (lag.compareTo(threshold) > 0
                        || (behind && (!now.measured() || lag.multipliedBy(2).compareTo(threshold) > 0)));

        List<String> causes = causes(now.codes(), at);
        String attention = causes.isEmpty() ? "" : " It needs attention: " + String.join(", ", causes) + ".";
        Status status = statusOf(now, !causes.isEmpty());
        String reason = switch (status) {
            case FAILED -> "It has failed.";
            case BEHIND ->
                now.measured() ? "It is %d s behind.".formatted(lag.toSeconds()) : "It cannot measure its lag.";
            case DEGRADED -> "";
            case RECOVERING -> "It is recovering from a fault.";
            case UNKNOWN -> "It has given no recent measurement.";
            case PAUSED -> "It is paused.";
            case HEALTHY -> "It is healthy.";
        };
        return new Health(status, (reason + attention).strip(), causes);
    }

    private Status statusOf(Symptoms now, boolean needsPerson) {
        return switch (now.state()) {
            case FAILED -> Status.FAILED;
            case PAUSING, PAUSED -> Status.PAUSED;
            case FINISHED -> needsPerson ? Status.DEGRADED : Status.HEALTHY;
            case RECOVERING -> behind ? Status.BEHIND : Status.RECOVERING;
            case STARTING -> behind ? Status.BEHIND : Status.UNKNOWN;
            case RUNNING ->
                behind
                        ? Status.BEHIND
                        : needsPerson ? Status.DEGRADED : now.measured() ? Status.HEALTHY : Status.UNKNOWN;
        };
    }

    private List<String> causes(List<String> codes, Instant at) {
        seenSince.keySet().retainAll(codes);
        codes.forEach(code -> seenSince.putIfAbsent(code, at));
        return codes.stream()
                .distinct()
                .filter(code -> URGENT.contains(code)
                        || (URGENT_IF_LASTING.contains(code)
                                && !requireNonNull(seenSince.get(code))
                                        .plus(LASTING)
                                        .isAfter(at)))
                .toList();
    }
}

package dev.tidemark.control.sync.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tidemark.control.web.FieldCopy;
import dev.tidemark.control.web.Fields;
import dev.tidemark.core.model.plan.Timing;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The fields of a sync that can change without a look at its databases and without touching its position. */
public record Tuning(
        Duration pollInterval,
        Duration settleTime,
        int parallelism,
        int splitRows,
        int batchRows,
        boolean strictValues,
        Duration failAfter,
        @JsonProperty("care") SourcePolicy policy,
        Intervals intervals,
        @Nullable Scaling scaling) {
    private static final Duration DAY = Duration.ofDays(1);

    static Tuning of(SyncRequest request) {
        int parallelism = Fields.count(
                "parallelism",
                requireNonNullElse(request.parallelism(), defaultReaders(request)),
                1,
                Scaling.MOST_READERS);
        return new Tuning(
                Fields.duration(
                        "pollInterval", requireNonNullElse(request.pollInterval(), "1s"), Duration.ofMillis(10), DAY),
                Fields.duration(
                        "settleTime", requireNonNullElse(request.settleTime(), "60s"), Duration.ofMillis(100), DAY),
                parallelism,
                Fields.count("splitRows", requireNonNullElse(request.splitRows(), 100_000), 1, 100_000_000),
                Fields.count("batchRows", requireNonNullElse(request.batchRows(), 20_000), 1, 1_000_000),
                requireNonNullElse(request.strictValues(), false),
                Fields.duration(
                        "failAfter",
                        requireNonNullElse(request.failAfter(), "1h"),
                        Duration.ofSeconds(1),
                        Duration.ofDays(30)),
                SourcePolicy.of(request),
                Intervals.of(request),
                Scaling.of(request, parallelism));
    }

    /** From a second to a day. */
    static Duration upToADay(String field, @Nullable String given, String byDefault) {
        return Fields.duration(field, requireNonNullElse(given, byDefault), Duration.ofSeconds(1), DAY);
    }

    private static int defaultReaders(SyncRequest request) {
        return Integer.valueOf(1).equals(request.maxParallelism()) ? 1 : 2;
    }

    Timing timing() {
        return new Timing(
                pollInterval, settleTime, intervals.repairEvery(), intervals.deletesEvery(), intervals.compareEvery());
    }

    public Tuning withParallelism(int readers) {
        return FieldCopy.of(this).with("parallelism", readers).as(Tuning.class);
    }

    public @Nullable Integer maxParallelism() {
        return scaling == null ? null : scaling.ceiling();
    }

    Tuning with(Intervals others) {
        return FieldCopy.of(this).with("intervals", others).as(Tuning.class);
    }
}

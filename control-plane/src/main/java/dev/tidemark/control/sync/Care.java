package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNullElse;

import dev.tidemark.control.web.Fields;
import dev.tidemark.core.plan.ReadLimits;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a sync treats its source. */
record Care(
        ReadLimits limits, String onSchemaChange, @Nullable Hours schedule) {
    private static final String FOLLOW = "follow";
    private static final String STOP = "stop";

    static Care of(SyncRequest request) {
        Integer rate = request.maxRowsPerSecond();
        return new Care(
                new ReadLimits(
                        rate == null ? null : Fields.count("maxRowsPerSecond", rate, 1, 100_000_000),
                        Fields.duration(
                                "queryTimeout",
                                requireNonNullElse(request.queryTimeout(), "5m"),
                                Duration.ofSeconds(1),
                                Duration.ofDays(1))),
                Fields.choice(
                        "onSchemaChange", requireNonNullElse(request.onSchemaChange(), FOLLOW), List.of(FOLLOW, STOP)),
                request.schedule() == null ? null : request.schedule().checked());
    }

    boolean stopsOnSchemaChange() {
        return onSchemaChange.equals(STOP);
    }
}

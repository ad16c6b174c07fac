package dev.tidemark.control.lag;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

@Schema(description = "The service's verdict on a sync. The dashboard, Prometheus and the webhook all show this one.")
public record Health(
        Status status,

        @Schema(description = "One sentence for people. It holds no value of any row.", example = "It is healthy.")
        String reason,

        @Schema(description = "The codes of the warnings that need a person, or `TARGET_DIFFERS` after a verification.")
        List<String> causes) {
    /** The worst comes first. */
    @Schema(name = "HealthStatus")
    public enum Status {
        FAILED,
        /** Further behind than the threshold, or unmeasured for that long. */
        BEHIND,
        /** It runs, but its target will not be right until someone acts. */
        DEGRADED,
        RECOVERING,
        /** It is starting, or has given no recent measurement. */
        UNKNOWN,
        PAUSED,
        HEALTHY
    }
}

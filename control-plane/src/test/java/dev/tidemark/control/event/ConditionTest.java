package dev.tidemark.control.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.lag.Health;
import dev.tidemark.control.run.SyncState;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionTest {
    @ParameterizedTest
    @CsvSource(useHeadersInDisplayName = true, textBlock = """
            told,      health,     state,      next
            RECOVERED, BEHIND,     RECOVERING, LAGGING
            RECOVERED, DEGRADED,   RUNNING,    DEGRADED
            RECOVERED, RECOVERING, RECOVERING, RECOVERED
            LAGGING,   PAUSED,     PAUSED,     LAGGING
            LAGGING,   UNKNOWN,    RUNNING,    LAGGING
            LAGGING,   FAILED,     FAILED,     FAILED
            FAILED,    BEHIND,     STARTING,   FAILED
            FAILED,    BEHIND,     RUNNING,    LAGGING
            FAILED,    HEALTHY,    FINISHED,   RECOVERED
            """)
    void followsTheVerdict(Condition told, Health.Status health, SyncState state, Condition next) {
        assertThat(told.next(health, state)).isEqualTo(next);
    }
}

package dev.tidemark.control.lag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.run.SyncState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealthJudgeTest {
    /** Each observation is a state, then the seconds behind or {@code ?}, then any warning. They are a minute apart. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            RUNNING 100,                                          HEALTHY
            RUNNING 101,                                          BEHIND
            RUNNING 101; RUNNING 51,                              BEHIND
            RUNNING 101; RUNNING 50,                              HEALTHY
            RUNNING 101; RUNNING ?,                               BEHIND
            RUNNING 101; FAILED 0; RUNNING 70,                    HEALTHY
            RUNNING 0; RUNNING ?,                                 UNKNOWN
            RUNNING 0; RECOVERING ?,                              RECOVERING
            RUNNING 0; RECOVERING ?; RECOVERING ?,                BEHIND
            PAUSED 9999,                                          PAUSED
            PAUSED ?; PAUSED ?; PAUSED ?; STARTING ?,             UNKNOWN
            RUNNING 0 DELETES_NOT_SEEN,                           HEALTHY
            RUNNING 0 DELETES_HELD,                               DEGRADED
            RUNNING 0 TABLE_UNREADABLE,                           HEALTHY
            RUNNING 0 TABLE_UNREADABLE; RUNNING 0 TABLE_UNREADABLE, DEGRADED
            FINISHED 0 TARGET_DIFFERS,                            DEGRADED
            """)
    void withAThresholdOf100Seconds(String observations, Health.Status expected) {
        var judge = new HealthJudge(Duration.ofSeconds(100));
        Instant now = Instant.EPOCH;
        Health health = null;
        for (String observation : observations.split("; ", -1)) {
            List<String> words = List.of(observation.split(" "));
            boolean measured = !words.get(1).equals("?");
            Duration behind = Duration.ofSeconds(measured ? Long.parseLong(words.get(1)) : 0);
            now = now.plusSeconds(60);
            health = judge.judge(
                    new HealthJudge.Symptoms(
                            SyncState.valueOf(words.get(0)), measured, behind, words.subList(2, words.size())),
                    now);
        }
        assertThat(health.status()).isEqualTo(expected);
    }
}

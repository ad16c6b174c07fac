package dev.tidemark.control.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsRestTest {
    private final RoundsRest rest = new RoundsRest();

    @ParameterizedTest
    @CsvSource({"0, PT0S", "10, PT0S", "50, PT2.5S", "1000, PT5S"})
    void growsWithTheJobsUpToALimit(int jobs, Duration length) {
        rest.begin(jobs);

        assertThat(rest.length()).isEqualTo(length);
    }

    @Test
    void holdsUpARoundOnlyAmongManyJobsAndUntilItIsEnded() {
        assertThat(rest.isOver()).isTrue();

        rest.begin(1000);
        assertThat(rest.isOver()).isFalse();

        rest.end();
        assertThat(rest.isOver()).isTrue();

        rest.begin(1);
        assertThat(rest.isOver()).isTrue();
    }
}

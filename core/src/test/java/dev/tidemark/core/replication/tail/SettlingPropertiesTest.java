package dev.tidemark.core.replication.tail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.core.model.batch.Digest;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.replication.load.HeadStart;
import dev.tidemark.core.replication.tail.SimulatedWriters.Offsets;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class SettlingPropertiesTest {
    @Property(seed = "20260301", tries = 400, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everyCommittedRowArrivesAndNoOtherAndNeverAnOlderImage(@ForAll long seed, @ForAll Offsets offsets) {
        new Simulation(seed, offsets, SettlingRules::new).play();
    }

    @Property(seed = "20260303", tries = 150, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void soDoesEveryRowThatMatchesAFilterByTheTimeItCommits(@ForAll long seed, @ForAll Offsets offsets) {
        new Simulation(seed, offsets, SettlingRules::new).filtered().play();
    }

    @Property(seed = "20260304", tries = 150, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void whereARepeatShowsNoImageIsSentTwice(@ForAll long seed, @ForAll Offsets offsets) {
        new Simulation(seed, offsets, SettlingRules::new, true).play();
    }

    @Example
    void norIsAnOpenRowThatCommitsAsItsRangeSettles() {
        new Simulation(1_765_950, Offsets.BATCH_NUMBERS, SettlingRules::new, true).play();
    }

    @Property(seed = "20260305", tries = 100, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void aLoadThatBeginsBesideTheSurveyLosesNoRow(@ForAll long seed, @ForAll Offsets offsets) {
        new Simulation(seed, offsets, SettlingRules::new)
                .withHeadStart(HeadStart::holds)
                .play();
    }

    @Property(seed = "20260306", tries = 200, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void aFirstPageLosesNoRowAndRepeatsOnlyThoseThatCommitDuringTheLoad(
            @ForAll long seed, @ForAll Offsets offsets, @ForAll boolean exactlyOnce) {
        new Simulation(seed, offsets, SettlingRules::new, exactlyOnce)
                .withFirstPage(true)
                .play();
    }

    @Example
    void rowsAreLostIfTheFirstPageIsNotListedAgain() {
        assertThatThrownBy(() -> {
                    for (long seed = 0; seed < 1000; seed++) {
                        new Simulation(seed, Offsets.STAMPS, SettlingRules::new)
                                .withFirstPage(false)
                                .play();
                    }
                })
                .hasMessageContaining("every committed row has arrived");
    }

    @Example
    void rowsAreLostIfAHeadStartCountsAfterACommit() {
        assertThatThrownBy(() -> {
                    for (long seed = 0; seed < 1000; seed++) {
                        new Simulation(seed, Offsets.STAMPS, SettlingRules::new)
                                .withHeadStart(any -> true)
                                .play();
                    }
                })
                .hasMessageContaining("every committed row has arrived");
    }

    @Property(seed = "20260302", tries = 30, shrinking = ShrinkingMode.OFF)
    void idsSettleUpToTheOffsetOnceWritersRest(@ForAll long seed) {
        var simulation = new Simulation(seed, Offsets.IDS, SettlingRules::new);
        simulation.play();
        assertThat(simulation.position().settledOffset())
                .isEqualTo(simulation.position().offset());
    }

    @Example
    void rowsAreLostIfRangesSettleYoung() {
        assertLosesRows(settings -> new SettlingRules(settings) {
            @Override
            boolean isOld(WatchedRange watched, BigInteger highest, SourceClock clock, Instant now) {
                return watched.passedAt() != null;
            }
        });
    }

    @Example
    void rowsAreLostIfRangesSettleOverOpenTransactions() {
        assertLosesRows(settings -> new SettlingRules(settings) {
            @Override
            boolean isNothingOpen(
                    WatchedRange watched, Collection<OpenRow> openRows, List<Range> crowded, Instant now) {
                return true;
            }
        });
    }

    @Example
    void rowsAreLostIfRangesSettleUncompared() {
        assertLosesRows(settings -> new SettlingRules(settings) {
            @Override
            boolean isDelivered(WatchedRange watched, Digest committed) {
                return true;
            }
        });
    }

    private static void assertLosesRows(Function<TailSettings, SettlingRules> rules) {
        for (Offsets offsets : List.of(Offsets.IDS, Offsets.STAMPS)) {
            assertThatThrownBy(() -> {
                        for (long seed = 0; seed < 1000; seed++) {
                            new Simulation(seed, offsets, rules).play();
                        }
                    })
                    .as("with %s", offsets)
                    .hasMessageContaining("every committed row has arrived");
        }
    }
}

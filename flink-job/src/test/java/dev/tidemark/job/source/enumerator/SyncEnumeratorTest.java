package dev.tidemark.job.source.enumerator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.core.model.plan.ReadLimits;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TableSet;
import dev.tidemark.core.model.plan.TargetTable;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.job.source.enumerator.TableState.Stage;
import dev.tidemark.job.source.event.SyncEvent.Gap;
import dev.tidemark.job.source.event.SyncEvent.ReaderState;
import dev.tidemark.job.source.event.SyncEvent.Repaired;
import dev.tidemark.job.source.split.SyncSplit;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.apache.flink.api.connector.source.ReaderInfo;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.junit.jupiter.api.Test;

/** Two readers of many tables. */
class SyncEnumeratorTest {
    private static final TableName TABLE = new TableName("shop", "orders");

    private final List<String> calls = new ArrayList<>();
    private final Map<Integer, ReaderInfo> registered = new HashMap<>(Map.of(0, new ReaderInfo(0, "here")));
    private final AtomicBoolean knowsPlan = new AtomicBoolean();

    @Test
    void aCopyThatFinishesDoesNotWaitForAReaderThatHasNoSlotYet() {
        askTwice(Mode.ONCE);

        assertThat(calls).containsExactly("sendEventToSourceReader", "assignSplit", "signalNoMoreSplits");
    }

    @Test
    void aSyncThatGoesOnWaitsUntilAllReadersKnowThePlan() {
        askTwice(Mode.INCREMENTAL);

        assertThat(calls).containsExactly("sendEventToSourceReader");
    }

    @Test
    void aLoadBeginsAnewOnlyWhenTheRowsOfItsHeadStartAreInTheTarget() {
        registered.put(1, new ReaderInfo(1, "here"));
        TableState lost = planned().surveyed(TailPosition.after(null), 1, false);
        try (var enumerator = started(Mode.INCREMENTAL, lost)) {
            enumerator.handleSourceEvent(0, new ReaderState(1, Set.of()));
            enumerator.handleSourceEvent(1, new ReaderState(1, Set.of()));
            enumerator.handleSplitRequest(0, null);
            assertThat(enumerator.snapshotState(1).tables().get(0).stage()).isEqualTo(Stage.RELOADING);

            enumerator.handleSplitRequest(1, null);
            assertThat(enumerator.snapshotState(2).tables().get(0).stage()).isEqualTo(Stage.PLANNING);
        }
    }

    @Test
    void aReaderThatHasJustFailedIsToldNothing() {
        registered.put(1, new ReaderInfo(1, "here"));
        try (var enumerator = started(Mode.INCREMENTAL, planned())) {
            enumerator.handleSourceEvent(0, new ReaderState(1, Set.of()));
            enumerator.handleSourceEvent(1, new ReaderState(1, Set.of()));
            registered.remove(0);
            calls.clear();

            enumerator.handleSourceEvent(1, new Gap(TABLE, Instant.EPOCH));
            enumerator.handleSourceEvent(1, Repaired.with(1, 1));

            assertThat(calls).isEmpty();
        }
    }

    /** Only the first reader has started. */
    private void askTwice(Mode mode) {
        try (var enumerator = started(mode, planned())) {
            enumerator.handleSourceEvent(0, new ReaderState(1, Set.of()));
            enumerator.handleSplitRequest(0, null);
            enumerator.handleSplitRequest(0, null);
        }
    }

    private static TableState planned() {
        return TableState.withStart(TABLE, 0, TailPosition.after(null), 1, Instant.EPOCH)
                .planned(new KeyRange(null, null, 1));
    }

    private SyncEnumerator started(Mode mode, TableState state) {
        var table = new TablePlan(TABLE, List.of(), List.of("id"), null, new TargetTable(null, "orders"), null);
        Duration second = Duration.ofSeconds(1);
        var plan = new SyncPlan("orders", mode, List.of(), second, second, 2, 1, 1, false, ReadLimits.DEFAULT)
                .with(List.of(table), TableSet.of(List.of()));
        var enumerator = new SyncEnumerator(
                context(), new Sources(Map.of()), plan, null, Repeats.ABSORBED, new EnumeratorState(List.of(state)));
        enumerator.start();
        return enumerator;
    }

    @SuppressWarnings("unchecked")
    private SplitEnumeratorContext<SyncSplit> context() {
        return (SplitEnumeratorContext<SyncSplit>) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SplitEnumeratorContext.class}, (proxy, method, given) -> {
                    switch (method.getName()) {
                        case "currentParallelism" -> {
                            return 2;
                        }
                        case "registeredReaders" -> {
                            return registered;
                        }
                        case "callAsync" -> {
                            // The first call reads the plan. Later ones would ask the source.
                            if (!knowsPlan.getAndSet(true)) {
                                ((BiConsumer<Object, Throwable>) given[1])
                                        .accept(((Callable<?>) given[0]).call(), null);
                            }
                        }
                        default -> calls.add(method.getName());
                    }
                    return null;
                });
    }
}

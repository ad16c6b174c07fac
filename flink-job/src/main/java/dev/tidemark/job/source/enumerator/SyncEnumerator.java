package dev.tidemark.job.source.enumerator;

import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.plan.Json;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.job.source.enumerator.TableState.Stage;
import dev.tidemark.job.source.event.SyncEvent.CheckpointAsked;
import dev.tidemark.job.source.event.SyncEvent.Committed;
import dev.tidemark.job.source.event.SyncEvent.Gap;
import dev.tidemark.job.source.event.SyncEvent.LoadEnded;
import dev.tidemark.job.source.event.SyncEvent.Moved;
import dev.tidemark.job.source.event.SyncEvent.Overview;
import dev.tidemark.job.source.event.SyncEvent.Planned;
import dev.tidemark.job.source.event.SyncEvent.ReaderState;
import dev.tidemark.job.source.event.SyncEvent.Regressed;
import dev.tidemark.job.source.event.SyncEvent.Removed;
import dev.tidemark.job.source.event.SyncEvent.RepairOrder;
import dev.tidemark.job.source.event.SyncEvent.Repaired;
import dev.tidemark.job.source.event.SyncEvent.Stray;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.job.source.split.SplitSerializer;
import dev.tidemark.job.source.split.SyncSplit;
import dev.tidemark.job.source.split.TailSplit;
import dev.tidemark.job.wire.Failures;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * A reader asks for a split only when the target has all rows of those that it held. So once no reader can be loading a
 * table, its tail can begin without a loaded image overtaking a newer one. Runs on the coordinator's thread.
 */
public final class SyncEnumerator implements SplitEnumerator<SyncSplit, EnumeratorState> {
    private static final int TICK_MILLIS = 1000;

    private final SplitEnumeratorContext<SyncSplit> context;
    private final Sources sources;
    private final @Nullable PlanFeed feed;
    private final LoadPlanner planner;
    private final Loads loads;
    private final KnownReaders readers;
    private final PlanningRetries setbacks = new PlanningRetries();
    private final Map<TableName, Instant> gaps = new HashMap<>();
    /** With the reader that holds each. */
    private final Map<TailSplit, Integer> strays = new HashMap<>();

    private SyncPlan sync;
    // Only the worker thread uses it.
    private SyncPlan fed;
    private @Nullable Planned announced;
    private Overview told = Overview.UNKNOWN;
    private boolean planning;
    private boolean plannerRests = true;
    private int tailsBegun;
    private long newestSnapshot;
    // The last snapshot that was taken before a tail began, until a later one has completed.
    private @Nullable Long snapshotBeforeTail;

    /** @param feed null if the plan's tables are all that there will be */
    public SyncEnumerator(
            SplitEnumeratorContext<SyncSplit> context,
            Sources sources,
            SyncPlan sync,
            @Nullable PlanFeed feed,
            Repeats repeats,
            EnumeratorState state) {
        this.context = context;
        this.sources = sources;
        this.sync = sync;
        this.fed = sync;
        this.feed = feed;
        this.planner = new LoadPlanner(sources, sync, repeats);
        this.loads = new Loads(state);
        this.readers = new KnownReaders(context);
        this.tailsBegun = loads.tails().size();
    }

    @Override
    public void start() {
        if (sync.mode() == Mode.ONCE) {
            // A reader that has finished can be told nothing more.
            context.callAsync(this::askFeed, this::tick);
        } else {
            context.callAsync(this::askFeed, this::tick, 0, TICK_MILLIS);
        }
    }

    @Override
    public void addReader(int subtask) {
        told = Overview.UNKNOWN;
        if (announced != null && sync.isAnnounced()) {
            context.sendEventToSourceReader(subtask, announced);
        }
    }

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {
        readers.asks(subtask);
        advance();
    }

    @Override
    public void handleSourceEvent(int subtask, SourceEvent event) {
        if (event instanceof ReaderState state) {
            readers.says(subtask, state);
            advance();
            tellOverview();
        } else if (event instanceof Gap gap) {
            gaps.put(gap.table(), gap.at());
            tellOverview();
        } else if (event instanceof Stray stray) {
            strays.put((TailSplit) SplitSerializer.fromText(stray.packed()), subtask);
            advance();
        } else if (event instanceof RepairOrder || event instanceof Regressed || event instanceof Removed) {
            readers.tellAll(event);
        } else if (event instanceof Repaired) {
            readers.tellIfRunning(Overview.READER, event);
        } else if (event instanceof CheckpointAsked asked) {
            context.sendEventToSourceReader(subtask, Repaired.with(asked.number(), newestSnapshot));
        } else if (event instanceof Committed committed) {
            readers.tellAll(new Committed(readers.committed(subtask, committed.checkpointId())));
        }
    }

    @Override
    public void addSplitsBack(List<SyncSplit> splits, int subtask) {
        // After a tail has begun, the reader would come back with ranges that it has loaded since. With several tables,
        // the comparisons on the first reader would count on repairs that another has lost.
        if (snapshotBeforeTail != null || sync.many()) {
            throw new FlinkRuntimeException("A reader failed, so all go back to the checkpoint.");
        }
        readers.failed(subtask);
        splits.forEach(split -> loads.takeBack((LoadSplit) split));
        advance();
    }

    @Override
    public EnumeratorState snapshotState(long checkpointId) {
        newestSnapshot = checkpointId;
        return loads.snapshot();
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        if (snapshotBeforeTail != null && checkpointId > snapshotBeforeTail) {
            snapshotBeforeTail = null;
        }
    }

    @Override
    public void close() {
        planner.close();
    }

    /** For the library's watermark: whether a table has yet to be loaded. */
    public boolean isLoading() {
        return announced == null || loads.unfinished().findAny().isPresent();
    }

    private SyncPlan askFeed() {
        fed = feed == null ? fed : feed.next(fed);
        return fed;
    }

    @SuppressWarnings("ReferenceEquality") // See PlanFeed.
    private void tick(SyncPlan latest, @Nullable Throwable failure) {
        if (failure != null) {
            throw Failures.forFlink(failure);
        }
        if (announced == null || latest != sync) {
            sync = latest;
            loads.follow(latest);
            setbacks.faults().keySet().forEach(setbacks::remove);
            announced = new Planned(announced == null ? 1 : announced.version() + 1, Json.pack(latest));
            context.registeredReaders().keySet().forEach(this::addReader);
        }
        advance();
        tellOverview();
    }

    private void tellOverview() {
        if (sync.mode() == Mode.ONCE || !readersKnowPlan()) {
            return;
        }
        Set<TableName> setAside = readers.setAside();
        Map<TableName, Fault> faults = setbacks.faults();
        boolean loading = loads.unfinished()
                .map(TablePlan::source)
                .anyMatch(table -> !faults.containsKey(table) && !setAside.contains(table));
        var overview = new Overview(loads.tails(), loading, faults, Map.copyOf(gaps));
        if (!overview.equals(told)) {
            told = overview;
            context.sendEventToSourceReader(Overview.READER, overview);
        }
    }

    /**
     * Until then a reader may still be writing a table that is to begin anew, and would overwrite its newer rows. A copy
     * that finishes has one plan only and must not wait: in batch mode a reader may start only when another has ended.
     */
    private boolean readersKnowPlan() {
        return announced != null && (sync.mode() == Mode.ONCE || readers.allKnow(announced.version()));
    }

    private void advance() {
        if (!readersKnowPlan()) {
            return;
        }
        Set<TableName> setAside = readers.setAside();
        sendStraysHome();
        handOutRanges(setAside);
        Predicate<TablePlan> isInTarget =
                table -> !setAside.contains(table.source()) && !readers.mayBeLoading(table.source());
        loads.unfinished()
                .filter(table -> loads.isAt(table, Stage.RELOADING) && isInTarget.test(table))
                .forEach(table -> loads.change(table.source(), state -> state.at(Stage.PLANNING, state.start())));
        planAhead();
        if (sync.mode() != Mode.ONCE) {
            loads.unfinished()
                    .filter(table -> loads.isHandedOut(table) && isInTarget.test(table))
                    .toList()
                    .forEach(this::startTail);
        } else if (loads.unfinished().allMatch(loads::isHandedOut)) {
            readers.endThoseAsking();
        }
    }

    /** One that has left the plan is dropped by its reader. */
    private void sendStraysHome() {
        Set<String> planned = strays.isEmpty() ? Set.of() : loads.tails().keySet();
        strays.forEach((tail, holder) -> {
            if (planned.contains(tail.splitId())) {
                context.sendEventToSourceReader(holder, new Moved(tail.splitId()));
                context.assignSplit(
                        tail, tail.home(sync, context.currentParallelism()).orElseThrow());
            }
        });
        strays.clear();
    }

    private void handOutRanges(Set<TableName> setAside) {
        while (readers.anyAsks()) {
            Optional<TablePlan> next = loads.unfinished()
                    .filter(table -> loads.waiting(table) > 0 && !setAside.contains(table.source()))
                    .findFirst();
            if (next.isEmpty()) {
                return;
            }
            readers.give(loads.takeRange(next.get()));
        }
    }

    private void planAhead() {
        if (planning) {
            return;
        }
        // A survey takes its steps while no other table's load needs a range.
        TablePlan table = firstReady(
                        one -> loads.state(one) == null || (loads.isAt(one, Stage.PLANNING) && wantsRange(one)))
                .or(() -> firstReady(one -> loads.isAt(one, Stage.STARTING) || loads.isAt(one, Stage.SURVEYING)))
                .orElse(null);
        if (table == null) {
            if (!plannerRests && loads.unfinished().noneMatch(loads::isUnplanned)) {
                plannerRests = true;
                planner.rest();
            }
            return;
        }
        TableState state = loads.state(table);
        boolean alone = sync.tables().size() == 1;
        if (state == null) {
            inBackground(table, () -> planner.findStart(table, alone), loads::started);
        } else if (state.stage().hasFirstPage()) {
            boolean wantsRange = wantsRange(table);
            inBackground(
                    table,
                    () -> planner.surveyOn(table, state, wantsRange, alone),
                    change -> loads.change(table.source(), change));
        } else {
            inBackground(table, () -> planner.nextRange(table, state.plan()), range -> loads.planned(table, range));
        }
    }

    private Optional<TablePlan> firstReady(Predicate<TablePlan> hasWork) {
        return loads.unfinished()
                .filter(table -> hasWork.test(table) && !setbacks.isWaiting(table.source()))
                .findFirst();
    }

    private boolean wantsRange(TablePlan table) {
        return loads.waiting(table) < context.currentParallelism();
    }

    private <T> void inBackground(TablePlan table, Callable<T> query, Consumer<T> use) {
        planning = true;
        plannerRests = false;
        context.callAsync(query, (answer, failure) -> {
            planning = false;
            if (failure != null) {
                setBack(table, failure);
            } else if (loads.isCurrent(table)) {
                setbacks.remove(table.source());
                use.accept(answer);
            }
            advance();
        });
    }

    private void setBack(TablePlan table, Throwable failure) {
        Fault fault = Failures.ofOneTable(failure, sync, sources).orElseThrow(() -> Failures.forFlink(failure));
        if (loads.isCurrent(table)) {
            setbacks.add(
                    table.source(),
                    fault,
                    loads.unfinished().filter(loads::isUnplanned).map(TablePlan::source));
        }
    }

    private void startTail(TablePlan table) {
        readers.tellAll(new LoadEnded(table.source()));
        TailSplit tail = loads.takeTail(table);
        int readerCount = context.currentParallelism();
        context.assignSplit(tail, tail.home(sync, readerCount).orElse(tailsBegun++ % readerCount));
        snapshotBeforeTail = newestSnapshot;
    }
}

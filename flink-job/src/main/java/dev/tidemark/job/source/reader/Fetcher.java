package dev.tidemark.job.source.reader;

import static java.util.Objects.requireNonNull;

import dev.tidemark.core.connection.Capability;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.SerialExecutors;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.connection.SqlFaults;
import dev.tidemark.core.model.batch.HeapBudget;
import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.ReaderReport;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.replication.load.RangeReader;
import dev.tidemark.core.replication.log.LogFollower;
import dev.tidemark.core.replication.tail.Tail;
import dev.tidemark.core.source.HintCache;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceMarks;
import dev.tidemark.job.source.event.SyncEvent.RepairOrder;
import dev.tidemark.job.source.event.SyncEvent.Repaired;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.job.source.split.SyncSplit;
import dev.tidemark.job.source.split.TailSplit;
import dev.tidemark.job.wire.Failures;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a reader's queries of one source, on one thread and one connection. Splits take turns by the page or the round,
 * so a load does not starve the tails beside it.
 */
final class Fetcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(15);
    private static final Duration OUTAGE_RETRY = Duration.ofSeconds(5);

    /** Once a single table is loaded, all readers but one have nothing to do. */
    private static final Duration LONGEST_IDLE = Duration.ofSeconds(15);
    /** Reading the catalogue costs the source about a tenth of a millisecond for each table. */
    private static final Duration HINT_PAUSE_FOR_TABLE = Duration.ofMillis(2);

    private final Sources sources;
    private final Endpoint source;
    private final SourceLink link;
    private final Handover handover;
    private final @Nullable Comparisons comparisons;
    private final Tail.Output output;
    private final Set<String> paused;
    private final Consumer<ReaderReport.Query> observer;
    private final ScheduledExecutorService thread;
    private final HintCache hints;
    private final Map<String, SplitTask> tasks = new HashMap<>();
    private final Map<TablePlan, RangeReader> rangeReaders = new HashMap<>();
    private volatile @Nullable KeylessLoadTask keyless;
    private volatile @Nullable LogFollower log;
    private @Nullable FaultException outage;
    private Instant outageUntil = Instant.MIN;
    private SyncPlan sync;

    /** @param paused the ids of the tails that are to sit their polls out */
    Fetcher(
            Sources sources,
            Endpoint source,
            SourceLink link,
            SyncPlan sync,
            @Nullable Comparisons comparisons,
            Tail.Output output,
            Set<String> paused,
            Handover handover,
            Consumer<ReaderReport.Query> observer) {
        this.sources = sources;
        this.source = source;
        this.link = link;
        this.sync = sync;
        this.comparisons = comparisons;
        this.output = output;
        this.paused = paused;
        this.handover = handover;
        this.observer = observer;
        this.hints = new HintCache(SourceEngines.of(source.url()).hints(link, false), InstantSource.system());
        this.thread =
                SerialExecutors.endingAfter(LONGEST_IDLE, new ExecutorThreadFactory("tidemark-read-" + sync.name()));
    }

    void add(SyncSplit split, SyncPlan latest, TablePlan table) {
        soon(() -> {
            sync = latest;
            begin(split, table, Duration.ZERO, FIRST_RETRY);
        });
    }

    /** Goes on with the split under its table's new plan. */
    void replan(String splitId, TablePlan table) {
        soon(() -> {
            SplitTask task = tasks.get(splitId);
            if (task != null) {
                begin(task.reached(), table, Duration.ZERO, FIRST_RETRY);
            }
        });
    }

    /** Reads the split again after a pause, from where the target has it. */
    void rewind(SyncSplit split, TablePlan table) {
        soon(() -> {
            handover.put(new Fetched.Rewound(split.splitId()));
            begin(split, table, LONGEST_RETRY, LONGEST_RETRY);
        });
    }

    void drop(SyncSplit split) {
        soon(() -> {
            if (tasks.remove(split.splitId()) instanceof LogTask) {
                requireNonNull(log).leave(split.table());
            }
        });
        loadEnded(split.table());
    }

    void loadEnded(TableName table) {
        soon(() -> {
            rangeReaders.keySet().removeIf(plan -> plan.source().equals(table));
            if (tasks.isEmpty()) {
                link.release();
            }
        });
    }

    /** The answer is given on the task's thread, once the rows are in the target. */
    void repair(RepairOrder order, Consumer<Repaired> answer) {
        soon(() -> {
            if (tasks.get(order.splitId()) instanceof SplitTask.Following task) {
                Repaired repaired = order.kind() == RepairOrder.Kind.FLUSH
                        ? Repaired.with(order.number(), 0)
                        : attempt(
                                task,
                                FIRST_RETRY,
                                () -> task.repair(order),
                                fault -> new Repaired(order.number(), 0, Duration.ZERO, fault));
                handover.put(new Fetched.Receipt(
                        order.splitId(),
                        refusal -> answer.accept(
                                refusal == null ? repaired : new Repaired(order.number(), 0, Duration.ZERO, refusal))));
            }
        });
    }

    /** For threads that closing would not wake from a wait for the handover. */
    void handOver(Fetched fetched) {
        soon(() -> handover.put(fetched));
    }

    @Override
    public void close() {
        thread.shutdownNow();
        link.close();
        Optional.ofNullable(keyless).ifPresent(KeylessLoadTask::close);
        Optional.ofNullable(log).ifPresent(LogFollower::close);
    }

    private void begin(SyncSplit split, TablePlan table, Duration delay, Duration retry) {
        SplitTask task = split instanceof TailSplit tail ? following(tail, table) : loading((LoadSplit) split, table);
        tasks.put(split.splitId(), task);
        if (delay.isZero()) {
            // It has had its wait behind the tails that were due.
            step(split.splitId(), task, retry);
        } else {
            after(delay, () -> step(split.splitId(), task, retry));
        }
    }

    private SplitTask following(TailSplit split, TablePlan table) {
        if (table.logged()) {
            return new LogTask(split, sync, table, link, log(), output, handover);
        }
        Optional.ofNullable(log).ifPresent(follower -> follower.leave(split.table()));
        Duration pollInterval = sync.timing(table).pollInterval();
        return new TailTask(split, sync, table, link, output, handover, observer, () -> hints(pollInterval));
    }

    private LogFollower log() {
        LogFollower follower = log == null ? LogFollower.start(source, sync) : log;
        log = follower;
        if (thread.isShutdown()) {
            follower.close();
        }
        return follower;
    }

    private HintCache.Current hints(Duration pollInterval) {
        Duration forAll = HINT_PAUSE_FOR_TABLE.multipliedBy(sync.tables().size());
        return hints.current(
                () -> tasks.values().stream()
                        .filter(task -> output != Tail.Output.EVENT_TIME
                                && task instanceof TailTask
                                && task.table().offset() != null)
                        .map(SplitTask::table)
                        .toList(),
                forAll.compareTo(pollInterval) > 0 ? forAll : pollInterval);
    }

    private SplitTask loading(LoadSplit split, TablePlan table) {
        if (table.key().isEmpty()) {
            var task = new KeylessLoadTask(split, sync, table, requireNonNull(comparisons), handover);
            keyless = task;
            return task;
        }
        RangeReader reader = rangeReaders.computeIfAbsent(table, first -> new RangeReader(link, sync, table, observer));
        return new LoadTask(
                split,
                table,
                reader,
                handover,
                comparisons != null && comparisons.target().can(Capability.LARGE_LOADS));
    }

    /** @param retry the pause after a fault, which doubles with each one in a row */
    private void step(String splitId, SplitTask task, Duration retry) {
        if (!task.equals(tasks.get(splitId))) {
            return;
        }
        if (task instanceof TailTask && paused.contains(splitId)) {
            after(sync.pollInterval(), () -> step(splitId, task, retry));
            return;
        }
        attempt(task, retry, () -> Optional.ofNullable(task.step()), fault -> Optional.<Duration>empty())
                .ifPresentOrElse(pause -> after(pause, () -> step(splitId, task, FIRST_RETRY)), () -> {
                    if (!(task instanceof SplitTask.Following)) {
                        tasks.remove(splitId, task);
                    }
                });
    }

    /** A fault that is the table's own sets its split back. Any other fails the job. */
    private <T> T attempt(SplitTask task, Duration retry, Supplier<T> reading, Function<Fault, T> otherwise) {
        FaultException failure = Instant.now().isBefore(outageUntil) ? outage : null;
        if (failure == null) {
            try {
                return reading.get();
            } catch (FaultException met) {
                failure = SourceMarks.explained(met, link, task.table());
                if (SqlFaults.isOfWholeSource(failure.fault())) {
                    // A source that is away is not asked again for each of its tables.
                    outage = failure;
                    outageUntil = Instant.now().plus(OUTAGE_RETRY);
                }
            }
        }
        Fault fault = Failures.ofOneTable(failure, sync, sources).orElse(null);
        if (fault == null) {
            throw failure;
        }
        if (task instanceof LoadTask || task.table().hasTail()) {
            if (retry.equals(FIRST_RETRY)) {
                LOG.warn("Cannot read {} for now: {}", task.table().source(), fault.message());
            }
            handover.put(new Fetched.Faulted(task.reached().splitId(), fault));
            Duration doubled = retry.multipliedBy(2);
            begin(task.reached(), task.table(), retry, doubled.compareTo(LONGEST_RETRY) < 0 ? doubled : LONGEST_RETRY);
        }
        return otherwise.apply(fault);
    }

    private void soon(Runnable work) {
        after(Duration.ZERO, work);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures go through the handover.
    private void after(Duration delay, Runnable work) {
        try {
            thread.schedule(() -> reportingFailure(work), delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException ended) {
            // The task has ended, and wants nothing more.
        }
    }

    private void reportingFailure(Runnable work) {
        try {
            HeapBudget.OF_PROCESS.whileFetching(work);
        } catch (RuntimeException | Error failure) {
            if (!thread.isShutdown()) {
                handover.put(new Fetched.Failure(failure));
            }
        }
    }
}

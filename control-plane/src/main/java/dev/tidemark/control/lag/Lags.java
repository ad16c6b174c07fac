package dev.tidemark.control.lag;

import static java.util.stream.Collectors.toSet;

import dev.tidemark.control.cluster.FlinkSettings;
import dev.tidemark.control.cluster.Reports;
import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.lag.LagAnswer.Activity;
import dev.tidemark.control.run.Mirrors;
import dev.tidemark.control.run.Observer;
import dev.tidemark.control.run.RoundsRest;
import dev.tidemark.control.run.Runs;
import dev.tidemark.control.run.SyncState;
import dev.tidemark.control.run.Work;
import dev.tidemark.control.sync.store.Timetable;
import dev.tidemark.core.mirror.MirrorStatus;
import dev.tidemark.core.mirror.ledger.PlaceState;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.Lag;
import dev.tidemark.core.model.report.ReaderReport;
import dev.tidemark.core.model.schema.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.stereotype.Service;

/** Gathers a sync's lag from its job's gauges or, when the job cannot report, from the source. */
@Service
public class Lags implements AutoCloseable {
    /** A running job that is late with its report is still a better witness than its last checkpoint. */
    private static final Duration PATIENCE_WITH_JOB = Duration.ofSeconds(8);

    private final Meters<Meter> meters = new Meters<>(Meter::new, Meter::close);
    private final Runs runs;
    private final Observer observer;
    private final Connections connections;
    private final SubscriptionLags topics;
    private final Mirrors mirrors;
    private final Assessor assessor;
    private final Timetable timetable;
    private final RoundsRest rest;
    private final Executor probing;
    private final Duration freshFor;

    /**
     * @param pace the least time between two measurements in the source
     * @param slack how much older than usual a measurement may be
     */
    private record Urgency(Duration pace, Duration waitForSource, Duration slack) {
        static final Urgency NOW = new Urgency(Duration.ofMillis(500), Duration.ofMillis(1500), Duration.ZERO);
        static final Urgency RECENT = new Urgency(Duration.ofSeconds(14), Duration.ZERO, Duration.ofSeconds(20));
    }

    Lags(
            Runs runs,
            Observer observer,
            Connections connections,
            SubscriptionLags topics,
            Mirrors mirrors,
            Assessor assessor,
            Timetable timetable,
            RoundsRest rest,
            FlinkSettings flink) {
        this.rest = rest;
        this.timetable = timetable;
        this.mirrors = mirrors;
        this.assessor = assessor;
        this.runs = runs;
        this.observer = observer;
        this.connections = connections;
        this.topics = topics;
        SimpleAsyncTaskExecutor threads = new SimpleAsyncTaskExecutor("lag-");
        threads.setDaemon(true);
        this.probing = threads;
        // Unless its operator has changed that, a cluster refills its cache of metrics every ten seconds.
        this.freshFor = Duration.ofSeconds(flink.embedded() ? 2 : 15);
    }

    /** Asks the job or the source, and waits briefly. */
    LagAnswer now(String id) {
        return assessor.assess(
                id,
                runs.plan(id).subscription() == null
                        ? gather(id, observer.read(id), Urgency.NOW)
                        : topics.gather(id, true));
    }

    /** Waits for neither. */
    public LagAnswer recent(String id) {
        return assessor.assess(
                id,
                runs.plan(id).subscription() == null
                        ? gather(id, observer.lastRead(id), Urgency.RECENT)
                        : topics.gather(id, false));
    }

    void keepOnly(Set<String> ids) {
        topics.keepOnly(ids);
        assessor.keepOnly(ids);
        meters.keepOnly(ids);
    }

    @Override
    public void close() {
        keepOnly(Set.of());
    }

    private Measured gather(String id, Optional<Reports> reports, Urgency urgency) {
        SyncState state = runs.status(id).state();
        Meter meter = meters.of(id, runs.revision(id));
        Work work = runs.work(id);
        Duration fresh = freshFor.plus(rest.length()).plus(work.plan().lagSlack());
        Duration limit = fresh.plus(urgency.slack());
        List<TableProgress> reported =
                reports.map(read -> TableProgress.of(work.plan(), read)).orElse(List.of());
        boolean jobReports = state != SyncState.STARTING
                && within(reported, state == SyncState.RUNNING ? limit.plus(PATIENCE_WITH_JOB) : fresh);
        if (state == SyncState.FINISHED || work.plan().tables().isEmpty()) {
            meter.heardFromJob(nothingLeft(work));
        } else if (jobReports) {
            meter.heardFromJob(reported);
        } else if (timetable.isQuiet(id)) {
            meter.dropSource();
        } else {
            askSource(id, work, meter, urgency);
        }

        MirrorStatus mirror = mirrors.of(id);
        List<TableProgress> standings = sinceLastPass(id, work.plan(), mirror, meter.last());
        boolean stale = !work.plan().tables().isEmpty() && !within(standings, limit);
        Instant now = Instant.now();
        List<TableLag> tables = standings.stream()
                .map(one -> TableLag.of(one.unlessSkipped(work.plan(), now), mirror.of(one.table()), stale, now))
                .toList();
        Activity activity = activity(id, meter, reports.filter(read -> jobReports));
        return new Measured(state, work.plan().parallelism(), tables, activity, stale);
    }

    /** A table without a tail, or with a gap in it, is as old as the last word that its source had not changed, or as its last pass. */
    private List<TableProgress> sinceLastPass(
            String id, SyncPlan plan, MirrorStatus mirror, List<TableProgress> standings) {
        Set<TableName> unpolled = plan.tables().stream()
                .filter(table -> !table.hasTail() || mirror.of(table.source()).gapAt() != null)
                .map(TablePlan::source)
                .collect(toSet());
        if (plan.mode() == Mode.ONCE || unpolled.isEmpty()) {
            return standings;
        }
        Instant loaded = runs.ledger(id).summary().scheduledFrom();
        return standings.stream()
                .map(standing -> {
                    PlaceState place = mirror.of(standing.table());
                    Instant passed = place.last() == null ? null : place.last().startedAt();
                    return Stream.of(place.unchangedAt(), place.equalAsOf(), passed, loaded)
                            .filter(since ->
                                    since != null && unpolled.contains(standing.table()) && standing.load() == null)
                            .findFirst()
                            .map(standing::asOf)
                            .orElse(standing);
                })
                .toList();
    }

    private void askSource(String id, Work work, Meter meter, Urgency urgency) {
        try {
            CompletableFuture<?> measured = meter.askSource(
                    urgency.pace(),
                    () -> new SourceLag(work.sources(connections), work.plan()),
                    source -> source.measure(
                            runs.saved(id).orElse(null), runs.status(id).state() == SyncState.PAUSED),
                    probing);
            measured.thenApply(done -> true)
                    .completeOnTimeout(false, urgency.waitForSource().toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (FaultException unreadablePassword) {
            // The answer is marked stale, and the sync's error names the cause.
        }
    }

    private Activity activity(String id, Meter meter, Optional<Reports> reports) {
        long delivered = observer.rowsDelivered(id);
        if (reports.isEmpty()) {
            meter.throughput().clear();
            return new Activity(delivered, 0, null);
        }
        return new Activity(
                delivered,
                meter.throughput().after(reports.get().sampledAt(), delivered),
                reports.get().readers().values().stream()
                        .map(ReaderReport::lastQuery)
                        .filter(Objects::nonNull)
                        .max(Comparator.comparing(ReaderReport.Query::endedAt))
                        .orElse(null));
    }

    private static List<TableProgress> nothingLeft(Work work) {
        Lag none = new Lag(0, false, null, null, Instant.now());
        return work.plan().tables().stream()
                .map(table -> new TableProgress(table.source(), Phase.TAILING, none, null, null, null, null, null))
                .toList();
    }

    private static boolean within(List<TableProgress> standings, Duration age) {
        return TableProgress.oldest(standings).plus(age).isAfter(Instant.now());
    }
}

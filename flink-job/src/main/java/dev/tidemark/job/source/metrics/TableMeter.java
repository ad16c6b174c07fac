package dev.tidemark.job.source.metrics;

import static java.util.Objects.requireNonNullElse;

import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.offset.LogState;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.Lag;
import dev.tidemark.core.model.report.LoadProgress;
import dev.tidemark.core.model.report.TableReport;
import dev.tidemark.core.replication.lag.LagProbe;
import dev.tidemark.core.replication.tail.Tail;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceMarks;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.job.source.split.TailSplit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where a reader stands with one table. A round that caught up proves a lag of 0 for free. The source is asked only
 * when there has been no such round for a while, as with a backlog or a blocked target.
 */
final class TableMeter {
    private static final Logger LOG = LoggerFactory.getLogger(TableMeter.class);
    // Just above the default poll interval, so that an idle table is not asked twice.
    private static final Duration PROOF_HOLDS = Duration.ofMillis(1200);
    private static final Duration SAMPLE_HOLDS = Duration.ofMillis(600);
    private static final Duration PROBE_RESTS_AFTER = Duration.ofSeconds(30);

    private static final int REST_FOR_WORK = 3;

    private final TablePlan table;
    private final LagProbe probe;
    private final Duration proofHolds;
    private final Duration sampleHolds;
    private @Nullable Fault fault;
    private TailPosition position = TailPosition.after(null);
    private LogState log = LogState.NONE;
    private @Nullable LoadProgress load;
    private long newestSplit = -1;
    private @Nullable String checkpointedOffset;
    private @Nullable Lag lag;
    private List<Warning> warnings = List.of();
    private Instant lagHoldsUntil;
    private Instant probedAt = Instant.MIN;
    private Duration previousCost = Duration.ZERO;

    TableMeter(SourceLink link, SyncPlan sync, TablePlan table) {
        this.table = table;
        this.probe = new LagProbe(link, sync, table);
        // Many tables wait for their turn, and measuring each meanwhile would double the queries.
        this.proofHolds = PROOF_HOLDS.plus(sync.lagSlack().dividedBy(2));
        this.sampleHolds = SAMPLE_HOLDS.plus(sync.lagSlack().dividedBy(2));
        // The first round is as good as a measurement, and comes soon.
        this.lagHoldsUntil = table.offset() != null ? Instant.now().plus(sampleHolds) : Instant.MIN;
    }

    TablePlan table() {
        return table;
    }

    synchronized void setBack(Fault met) {
        fault = met;
    }

    synchronized void loading(List<LoadSplit> splits) {
        fault = null;
        LoadProgress view = load;
        for (LoadSplit split : splits) {
            // A later split knows better, since a survey may correct the total or have the load begin anew.
            view = view == null || split.number() > newestSplit ? split.load() : view.plus(split.load());
            newestSplit = Math.max(newestSplit, split.number());
            position = TailPosition.after(split.tailOffset());
        }
        if (view != null) {
            long inHand =
                    splits.stream().mapToLong(split -> split.range().rows()).sum();
            load = new LoadProgress(view.totalRows(), view.rowsUnassigned(), inHand, view.startedAt());
        }
    }

    synchronized void tailing(TailSplit reached) {
        position = reached.position();
        log = reached.log();
    }

    synchronized void logRead(TailSplit reached, Lag measured) {
        tailing(reached);
        fault = null;
        lag = measured;
        lagHoldsUntil = Instant.now().plus(proofHolds);
    }

    synchronized void roundEnded(Tail.Round round) {
        position = round.position();
        warnings = round.warnings();
        fault = null;
        if (round.caughtUp()) {
            offer(new Lag(0, false, null, probe.print(round.sourceOffset()), round.startedAt()), proofHolds);
        }
    }

    /** Of the oldest row that was last known to be waiting. */
    synchronized Optional<Instant> behindSince() {
        return load != null
                ? Optional.of(load.startedAt())
                : Optional.ofNullable(lag).map(Lag::behindSince);
    }

    synchronized void checkpointed(TailSplit saved) {
        checkpointedOffset = probe.offset(saved.position(), saved.log());
    }

    synchronized TableReport report() {
        String offset = load == null ? probe.offset(position, log) : null;
        String settled = load == null ? probe.settledOffset(position) : null;
        String saved = load == null ? checkpointedOffset : null;
        return new TableReport(
                table.source(), load, offset, settled, saved, lag, warnings, table.generation(), fault, null);
    }

    /** On the sampler's thread, which alone measures. Gives false if the source has not been needed for long. */
    boolean sampleIfDue() {
        Instant now = Instant.now();
        if (table.logged()) {
            ageIfDue(now);
            return false;
        }
        TailPosition reached = positionIfDue(now);
        if (reached == null) {
            boolean rests = probedAt.isBefore(now.minus(PROBE_RESTS_AFTER));
            if (rests) {
                probe.rest();
            }
            return !rests;
        }
        probedAt = now;
        try {
            Lag measured = probe.measure(reached);
            Duration cost = Duration.between(now, Instant.now());
            // One slow measurement, as behind a lock, says little about the next.
            Duration rest = (cost.compareTo(previousCost) < 0 ? cost : previousCost).multipliedBy(REST_FOR_WORK);
            previousCost = cost;
            offer(measured, sampleHolds.plus(rest));
        } catch (FaultException unanswered) {
            // The last figure grows stale, and the fetcher meets the same fault and reports it.
            LOG.debug("Could not measure lag: {}", unanswered.getMessage());
        }
        return true;
    }

    /** A log cannot be asked how many of a table's rows it holds. Without a round, some are taken to be waiting. */
    private synchronized void ageIfDue(Instant now) {
        if (load == null && now.isAfter(lagHoldsUntil)) {
            Instant since = lag == null ? now : requireNonNullElse(lag.behindSince(), lag.sampledAt());
            lag = new Lag(lag == null ? 1 : Math.max(1, lag.rowsBehind()), true, since, null, now);
        }
    }

    private synchronized @Nullable TailPosition positionIfDue(Instant now) {
        boolean readable = fault == null
                || fault.code().equals(SourceMarks.CHANGED)
                || fault.code().startsWith("TARGET_");
        return readable && now.isAfter(lagHoldsUntil) ? position : null;
    }

    private synchronized void offer(Lag measured, Duration holds) {
        if (lag == null || !measured.sampledAt().isBefore(lag.sampledAt())) {
            lag = measured;
            lagHoldsUntil = measured.sampledAt().plus(holds);
        }
    }
}

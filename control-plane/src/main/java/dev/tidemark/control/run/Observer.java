package dev.tidemark.control.run;

import dev.tidemark.control.cluster.Cluster;
import dev.tidemark.control.cluster.ClusterException;
import dev.tidemark.control.cluster.Ending;
import dev.tidemark.control.cluster.FlinkSettings;
import dev.tidemark.control.cluster.Gauges;
import dev.tidemark.control.cluster.ListedJob;
import dev.tidemark.control.cluster.ListedJob.Status;
import dev.tidemark.control.cluster.Listing;
import dev.tidemark.control.cluster.Reports;
import dev.tidemark.control.cluster.StateDirectory;
import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.run.Progress.Job;
import dev.tidemark.core.connection.Capability;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.plan.Feed;
import dev.tidemark.core.model.plan.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

/** Finds out what the cluster shows of each sync, and keeps what its job reports. */
@Service
public class Observer {
    private static final int MISSED_CHECKPOINTS = 12;
    private static final int MISSED_ROLLS = 3;
    private static final Warning NO_CHECKPOINT = new Warning(
            "NO_CHECKPOINT",
            "No recent checkpoint is in the state directory, so a restart would repeat much work. Check that the"
                    + " target is not locked, and that the directory has room and is shared with the cluster.");

    private final Map<String, JobMonitor> monitors = new ConcurrentHashMap<>();
    private final Map<String, Instant> absentSince = new ConcurrentHashMap<>();
    private final Cluster cluster;
    private final Gauges gauges;
    private final StateDirectory states;
    private final RunStore store;
    private final Journal journal;
    private final Mirrors mirrors;
    private final Connections connections;
    private final Duration longestUnsaved;

    Observer(
            Cluster cluster,
            Gauges gauges,
            StateDirectory states,
            RunStore store,
            Journal journal,
            Mirrors mirrors,
            Connections connections,
            FlinkSettings settings) {
        this.connections = connections;
        this.cluster = cluster;
        this.gauges = gauges;
        this.states = states;
        this.store = store;
        this.journal = journal;
        this.mirrors = mirrors;
        this.longestUnsaved = settings.checkpointInterval().multipliedBy(MISSED_CHECKPOINTS);
    }

    /** What the sync's job reports now; empty if there is no job or the cluster does not answer. */
    public Optional<Reports> read(String syncId) {
        try {
            return Optional.ofNullable(monitors.get(syncId)).map(JobMonitor::read);
        } catch (ClusterException silent) {
            return Optional.empty();
        }
    }

    /** What it reported when it was last asked. */
    public Optional<Reports> lastRead(String syncId) {
        return Optional.ofNullable(monitors.get(syncId)).map(JobMonitor::lastRead);
    }

    /** The rows that all the sync's jobs have delivered, up to the last reading. */
    public long rowsDelivered(String syncId) {
        JobTotals stored = store.totals(syncId).orElseThrow(NoSuchRun::new);
        return lastRead(syncId).map(stored::plus).orElse(stored).rowsDelivered();
    }

    Observation observe(Intent intent, Progress progress, Listing listing, Instant now) {
        Job job = progress.job();
        List<ListedJob> jobs = listing.of(intent.syncId());
        ListedJob own = null;
        for (ListedJob listed : jobs) {
            if (job != null && listed.key().number() == job.number()) {
                own = listed;
            } else if (!listed.status().ended()) {
                return new Observation.Stray(listed.key().number());
            }
        }
        if (job == null || own == null) {
            Instant since = absentSince.getOrDefault(intent.syncId(), now);
            leave(intent.syncId());
            if (job == null) {
                return new Observation.Absent(since, Duration.ZERO);
            }
            if (hasFinished(intent.syncId(), job)) {
                return new Observation.Ended(true, null);
            }
            Observation absent = new Observation.Absent(since, cluster.orphanLifetime());
            absentSince.put(intent.syncId(), since);
            return absent;
        }
        absentSince.remove(intent.syncId());
        return own.status().ended() ? ended(intent.syncId(), job, own) : watch(intent, progress, own, now);
    }

    /** Stops watching, and counts what the job last reported. */
    void leave(String syncId) {
        absentSince.remove(syncId);
        JobMonitor monitor = monitors.get(syncId);
        if (monitor != null) {
            count(syncId, monitor, List.of());
            monitors.remove(syncId);
        }
    }

    /** Stops watching, and counts nothing. */
    void forgetAll() {
        absentSince.clear();
        monitors.clear();
    }

    private Observation ended(String syncId, Job job, ListedJob listed) {
        leave(syncId);
        Ending ending = cluster.ending(listed.key()).orElse(null);
        if (ending == null) {
            return new Observation.Unclear();
        }
        amend(syncId, totals -> totals.of(job.number()).endedWith(ending.rowsDelivered()));
        boolean complete = listed.status() == Status.FINISHED ? ranOutOfWork(syncId, job) : hasFinished(syncId, job);
        return new Observation.Ended(complete, ending.fault());
    }

    private Observation watch(Intent intent, Progress progress, ListedJob job, Instant now) {
        if (job.tasks() == 0) {
            // The cluster is still building the job, and can say nothing more of it.
            return new Observation.Live(job.status(), false, false, null, null, null);
        }
        JobMonitor monitor = monitors.compute(
                intent.syncId(),
                (id, known) -> known != null && known.key().equals(job.key())
                        ? known
                        : new JobMonitor(cluster, states, gauges.of(job.key()), isOnce(id)));
        boolean calm = progress.state() == SyncState.RUNNING && progress.request() == intent.request();
        Observation.Live observation = monitor.look(intent, job, calm, now);
        if (monitor.lookedAt(now)) {
            boolean unsaved = calm && isOverdue(intent.syncId(), monitor.unsavedFor(now));
            // Among the job's warnings, these become events too.
            List<Warning> warnings = new ArrayList<>(mirrors.of(intent.syncId()).warnings());
            if (unsaved) {
                warnings.add(NO_CHECKPOINT);
            }
            count(intent.syncId(), monitor, warnings);
        }
        return observation;
    }

    /** A job that writes files takes its checkpoints when they are due. */
    private boolean isOverdue(String syncId, Duration unsaved) {
        return unsaved.compareTo(longestUnsaved) > 0
                && store.work(syncId)
                        .map(work -> work.plan().feed())
                        .map(Feed::rollEvery)
                        .filter(interval -> unsaved.compareTo(interval.multipliedBy(MISSED_ROLLS)) <= 0)
                        .isEmpty();
    }

    private void count(String syncId, JobMonitor monitor, List<Warning> ownWarnings) {
        Reports reports = monitor.lastRead();
        if (reports != null) {
            amend(
                    syncId,
                    totals -> totals.of(monitor.key().number()).plus(reports).warning(ownWarnings));
        }
    }

    private void amend(String syncId, UnaryOperator<JobTotals> change) {
        store.totals(syncId).ifPresent(before -> journal.record(syncId, before, change.apply(before)));
    }

    /** Another job would write its rows over what has been changed in the target since. */
    private boolean hasFinished(String syncId, Job job) {
        boolean ownSink = store.work(syncId)
                .filter(work -> !connections.can(work.targetConnection(), Capability.DIRECT_WRITES))
                .isPresent();
        return ranOutOfWork(syncId, job) && states.hasFinished(syncId, job.lineage(), job.number(), ownSink);
    }

    /** Flink calls a job finished after a stop with a savepoint too. */
    private boolean ranOutOfWork(String syncId, Job job) {
        return isOnce(syncId)
                && states.newest(syncId, job.lineage())
                        .filter(saved -> saved.savepoint() && saved.jobNumber() == job.number())
                        .isEmpty();
    }

    private boolean isOnce(String syncId) {
        return store.work(syncId)
                .filter(work -> work.plan().mode() == Mode.ONCE)
                .isPresent();
    }
}

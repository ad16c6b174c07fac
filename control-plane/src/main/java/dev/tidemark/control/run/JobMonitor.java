package dev.tidemark.control.run;

import dev.tidemark.control.cluster.Cluster;
import dev.tidemark.control.cluster.ClusterException;
import dev.tidemark.control.cluster.Gauges;
import dev.tidemark.control.cluster.JobFailure;
import dev.tidemark.control.cluster.JobKey;
import dev.tidemark.control.cluster.ListedJob;
import dev.tidemark.control.cluster.ListedJob.Status;
import dev.tidemark.control.cluster.Reports;
import dev.tidemark.control.cluster.StateDirectory;
import dev.tidemark.control.cluster.StateDirectory.Saved;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Watches one job that has not ended. Each request may cost a connection, so it asks often only while something is
 * changing. Only {@link #read} may be called from other threads than the reconciler's.
 */
final class JobMonitor {
    private static final Duration CALM_PACE = Duration.ofSeconds(5);
    /** Longer than the cluster caches a job's failures. */
    private static final Duration AFTERMATH = Duration.ofSeconds(5);
    /** Taking free slots needs a moment too. */
    private static final Duration PLACING = Duration.ofSeconds(2);

    private final Cluster cluster;
    private final StateDirectory states;
    private final Gauges.OfJob gauges;
    private final boolean endsByItself;
    private final Instant createdAt = Instant.now();

    private @Nullable ListedJob listed;
    private boolean hasRun;
    private Instant changeNoticedAt = Instant.EPOCH;
    private Instant lookedAt = Instant.EPOCH;
    private @Nullable JobFailure failure;
    private @Nullable Instant savedAt;
    private volatile @Nullable Reports reports;

    JobMonitor(Cluster cluster, StateDirectory states, Gauges.OfJob gauges, boolean endsByItself) {
        this.endsByItself = endsByItself;
        this.cluster = cluster;
        this.states = states;
        this.gauges = gauges;
    }

    JobKey key() {
        return gauges.key();
    }

    Observation.Live look(Intent intent, ListedJob job, boolean calm, Instant now) {
        if (!job.equals(listed)) {
            listed = job;
            changeNoticedAt = now;
        }
        hasRun |= job.status() == Status.RUNNING;
        boolean changing = now.isBefore(changeNoticedAt.plus(AFTERMATH));
        boolean due = changing || !calm || now.isAfter(lookedAt.plus(CALM_PACE));
        // A job at its end waits until its last counts have been read.
        if (job.status() == Status.RUNNING && (due || endsByItself)) {
            read();
        }
        if (due) {
            if (changing || !calm || lookedAt.isBefore(changeNoticedAt.plus(AFTERMATH))) {
                failure = cluster.newestFailure(job.key()).orElse(null);
            }
            savedAt = newestSave(intent);
            lookedAt = now;
        }
        boolean starved = job.status() == Status.UNPLACED
                && now.isAfter(changeNoticedAt.plus(PLACING))
                && cluster.slots().free() == 0;
        return new Observation.Live(job.status(), hasRun, starved, failure, reports, savedAt);
    }

    private @Nullable Instant newestSave(Intent intent) {
        try {
            return states.newest(intent.syncId(), intent.lineage())
                    .map(Saved::at)
                    .orElse(null);
        } catch (UncheckedIOException unreadable) {
            // The job must still be watched. In time this shows as a lack of checkpoints.
            return null;
        }
    }

    /** Whether the look at that moment asked the cluster. */
    boolean lookedAt(Instant moment) {
        return lookedAt.equals(moment);
    }

    /** How long the job has been watched without saving its position. */
    Duration unsavedFor(Instant now) {
        return Duration.between(savedAt != null && savedAt.isAfter(createdAt) ? savedAt : createdAt, now);
    }

    /** Asks the cluster, and throws {@link ClusterException} if it does not answer. */
    Reports read() {
        Reports read = gauges.read();
        reports = read;
        return read;
    }

    @Nullable
    Reports lastRead() {
        return reports;
    }
}

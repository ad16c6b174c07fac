package dev.tidemark.control.run;

import dev.tidemark.control.cluster.Failure;
import dev.tidemark.control.cluster.ListedJob.Status;
import dev.tidemark.control.cluster.Reports;
import dev.tidemark.control.run.Decision.Action;
import dev.tidemark.control.run.Intent.Wanted;
import dev.tidemark.control.run.Progress.Job;
import dev.tidemark.control.web.Durations;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.source.SourceMarks;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/**
 * Decides a sync's next step from what is wanted, what is on record and what the cluster shows. It does no I/O.
 *
 * @param mustCommit whether a job whose position was replaced holds rows back that only a savepoint would commit
 */
record Rules(Intent intent, boolean mustCommit, Duration savepointTimeout, Instant now) {
    /** How long the cluster may be silent before syncs say so. */
    static final Duration SILENCE = Duration.ofSeconds(3);

    static final Duration RETRY_PAUSE = Duration.ofSeconds(5);
    /** How long a submission that got no answer may still take effect. */
    static final Duration SUBMISSION_DOUBT = Duration.ofSeconds(90);

    /** Longer than a cluster caches metrics by default. */
    private static final Duration REPORTS_OVERDUE = Duration.ofSeconds(15);

    private static final Fault JOB_LOST = new Fault(
            "JOB_LOST",
            "The cluster no longer has the sync's job, as after a restart.",
            "None is needed: a new job goes on from the newest checkpoint.",
            false);
    private static final Fault JOB_ENDED = new Fault(
            "JOB_ENDED",
            "The sync's job was ended on the cluster: by hand, or when the service lost its lease.",
            "A new job is started. To stop a sync, pause it.",
            false);

    Decision decide(Progress stored, Sight sight) {
        Progress progress = stored.answering(intent);
        Job job = progress.job();
        if (job != null && stored.state() == SyncState.FAILED && progress.state() != SyncState.FAILED) {
            // The job that failed has not ended yet, and its end must not fail the sync again.
            job = job.stopping(now, true);
            progress = progress.with(job);
        }
        if (sight instanceof Sight.Unclear) {
            return Decision.keep(progress);
        }
        if (sight instanceof Sight.Stray stray) {
            return new Decision(progress, Action.CANCEL, stray.number());
        }
        if (job == null && !wantsJob(progress)) {
            return rest(progress);
        }
        if (sight instanceof Sight.Unreachable unreachable) {
            return Decision.keep(unreachable(progress, unreachable));
        }
        if (job == null) {
            return start(progress);
        }
        if (sight instanceof Sight.Live live) {
            Job listed = job.listed();
            return isCurrent(progress, listed)
                    ? Decision.keep(watch(progress.with(listed), listed, live))
                    : end(progress, listed, live);
        }
        if (sight instanceof Sight.Ended ended) {
            return Decision.keep(ended(progress, job, ended));
        }
        Sight.Absent absent = (Sight.Absent) sight;
        return job.seen() ? Decision.keep(lost(progress, job, absent)) : unseen(progress, job, absent);
    }

    /** @param certain whether the job is known not to exist */
    Progress afterFailedSubmission(Progress progress, Fault fault, boolean certain) {
        return suffer(certain ? progress.with(null) : progress, fault).waitingUntil(now.plus(RETRY_PAUSE));
    }

    private boolean wantsJob(Progress progress) {
        return intent.wanted() == Wanted.RUNNING
                && progress.state() != SyncState.FAILED
                && progress.state() != SyncState.FINISHED;
    }

    private boolean isCurrent(Progress progress, Job job) {
        return wantsJob(progress) && job.revision() == intent.revision() && job.stopAskedAt() == null;
    }

    private Decision rest(Progress progress) {
        if (intent.wanted() == Wanted.GONE) {
            return new Decision(progress, now.isBefore(progress.notBefore()) ? Action.NONE : Action.FORGET, 0);
        }
        return Decision.keep(progress.state() == SyncState.PAUSING ? progress.in(SyncState.PAUSED, null) : progress);
    }

    /** The number is the time, so that it is new even to a store that was restored from a backup. */
    private Decision start(Progress progress) {
        if (now.isBefore(progress.notBefore())) {
            return Decision.keep(progress);
        }
        Job job = Job.of(now.toEpochMilli(), intent, now);
        return new Decision(progress.with(job).waitingUntil(now.plusMillis(1)), Action.SUBMIT, job.number());
    }

    /** This never fails the sync, whose job may be doing well. */
    private Progress unreachable(Progress progress, Sight.Unreachable sight) {
        if (!passed(sight.since(), SILENCE) || progress.state() == SyncState.FAILED) {
            return progress;
        }
        Fault fault = new Fault(
                "CLUSTER_UNREACHABLE",
                "The Flink cluster does not answer: " + sight.why().replaceFirst("\\.?$", "."),
                "Check the JobManager and tidemark.flink.url.",
                false);
        return progress.in(wantsJob(progress) ? SyncState.RECOVERING : progress.state(), fault)
                .failingFrom(null);
    }

    private Decision unseen(Progress progress, Job job, Sight.Absent sight) {
        if (!passed(sight.since(), sight.orphanLifetime())) {
            // It may have run while nobody was looking, under a JobManager that has died since.
            return Decision.keep(progress);
        }
        if (isCurrent(progress, job)) {
            return passed(job.submittedAt(), RETRY_PAUSE)
                    ? new Decision(progress.with(job.submitted(now)), Action.RESUBMIT, job.number())
                    : Decision.keep(progress);
        }
        return Decision.keep(passed(job.submittedAt(), SUBMISSION_DOUBT) ? progress.with(null) : progress);
    }

    private Progress lost(Progress progress, Job job, Sight.Absent sight) {
        Progress without = progress.with(null).waitingUntil(now.plus(sight.orphanLifetime()));
        // The time in which nothing ran is not time spent retrying.
        return isCurrent(progress, job) ? suffer(without.failingFrom(null), JOB_LOST) : without;
    }

    private Progress ended(Progress progress, Job job, Sight.Ended sight) {
        Progress without = progress.with(null);
        if (sight.complete() && job.lineage() == intent.lineage()) {
            return without.in(SyncState.FINISHED, null);
        }
        if (!isCurrent(progress, job)) {
            return without;
        }
        Progress next = suffer(without, Objects.requireNonNullElse(sight.fault(), JOB_ENDED));
        boolean needsNewPlan = sight.fault() != null && sight.fault().code().equals(SourceMarks.CHANGED);
        return next.state() == SyncState.FAILED || needsNewPlan ? next : next.waitingUntil(now.plus(RETRY_PAUSE));
    }

    /** Ends a job that is no longer wanted, with a savepoint where that is of use and it can take one. */
    private Decision end(Progress progress, Job job, Sight.Live sight) {
        Instant askedAt = Objects.requireNonNullElse(job.stopAskedAt(), now);
        boolean worthSaving = intent.wanted() != Wanted.GONE && (job.lineage() == intent.lineage() || mustCommit);
        boolean starting = isStarting(sight);
        Failure failure = sight.failure();
        // The restart may have passed between two listings, and the savepoint was lost with it.
        boolean failed = progress.state() == SyncState.FAILED
                || (failure != null && failure.at().isAfter(askedAt));
        boolean canSave = (starting || sight.status() == Status.RUNNING) && !failed;
        boolean cancel = job.cancelled() || !worthSaving || !canSave || passed(askedAt, savepointTimeout);
        Progress next = progress.with(job.stopping(askedAt, cancel));
        if (sight.status() == Status.CANCELLING || (starting && !cancel)) {
            return Decision.keep(next);
        }
        return new Decision(next, cancel ? Action.CANCEL : Action.STOP, job.number());
    }

    /** Such a job may have delivered rows: its tasks start one by one, and the listing is older than the request. */
    private static boolean isStarting(Sight.Live sight) {
        return (sight.status() == Status.DEPLOYING || sight.status() == Status.UNPLACED)
                && !sight.hasRun()
                && !sight.starved()
                && sight.failure() == null;
    }

    private Progress watch(Progress progress, Job job, Sight.Live sight) {
        Failure failure = sight.failure();
        Instant lastFailure = job.lastFailure();
        if (failure != null && (lastFailure == null || failure.at().isAfter(lastFailure))) {
            return suffer(progress.with(job.failed(failure.at())), failure.fault());
        }
        if (sight.starved()) {
            return suffer(progress, Failure.NO_SLOTS);
        }
        Reports reports = sight.reports();
        boolean reported =
                reports != null && (lastFailure == null ? reports.begun() : reports.workingAfter(lastFailure));
        boolean working = sight.status() == Status.RUNNING && (reported || savesWithoutReporting(job, sight));
        if (working || progress.state() == SyncState.RUNNING) {
            // A job that fails before each checkpoint repeats its work, and that is no progress.
            Instant savedAt = sight.savedAt();
            boolean saved = savedAt != null && (lastFailure == null || savedAt.isAfter(lastFailure));
            return progress.in(SyncState.RUNNING, null).failingFrom(saved ? null : progress.failingSince());
        }
        Fault standing = progress.error();
        return standing == null || progress.failingSince() == null ? progress : suffer(progress, standing);
    }

    /**
     * Flink refreshes no metric of any job while it waits for those of a TaskManager that has died, for ten minutes by
     * default. Checkpoints are then the only sign of life.
     */
    private boolean savesWithoutReporting(Job job, Sight.Live sight) {
        Reports reports = sight.reports();
        Instant savedAt = sight.savedAt();
        Instant began = Objects.requireNonNullElse(job.lastFailure(), job.submittedAt());
        return (reports == null || passed(reports.sampledAt(), REPORTS_OVERDUE))
                && savedAt != null
                && savedAt.isAfter(began.plus(REPORTS_OVERDUE));
    }

    private Progress suffer(Progress progress, Fault fault) {
        if (fault.lasting()) {
            return progress.in(SyncState.FAILED, fault);
        }
        Instant first = Objects.requireNonNullElse(progress.failingSince(), now);
        if (!passed(first, intent.failAfter())) {
            return progress.in(SyncState.RECOVERING, fault).failingFrom(first);
        }
        String message = "%s It was retried for %s without progress."
                .formatted(fault.message(), Durations.print(intent.failAfter()));
        return progress.in(
                SyncState.FAILED, new Fault(fault.code(), message, fault.mend() + " Then resume the sync.", true));
    }

    private boolean passed(Instant since, Duration duration) {
        return !now.isBefore(since.plus(duration));
    }
}

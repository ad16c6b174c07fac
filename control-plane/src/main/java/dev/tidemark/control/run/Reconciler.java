package dev.tidemark.control.run;

import dev.tidemark.control.cluster.Cluster;
import dev.tidemark.control.cluster.ClusterException;
import dev.tidemark.control.cluster.FlinkSettings;
import dev.tidemark.control.cluster.JobFailure;
import dev.tidemark.control.cluster.JobKey;
import dev.tidemark.control.cluster.Listing;
import dev.tidemark.control.cluster.StateDirectory;
import dev.tidemark.control.cluster.StateDirectory.Saved;
import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.run.Decision.Action;
import dev.tidemark.control.run.Progress.Job;
import dev.tidemark.control.store.Lease;
import dev.tidemark.core.connection.Capability;
import dev.tidemark.core.connection.Connectors;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.job.JobSettings;
import dev.tidemark.job.Sinks;
import dev.tidemark.job.feed.Destination;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Takes one step for one sync: observe, decide, store, act. Steps of one sync never overlap. */
@Component
class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

    private final Map<String, Instant> unansweredSince = new ConcurrentHashMap<>();
    private final RunStore store;
    private final Observer observer;
    private final Journal journal;
    private final Events events;
    private final Cluster cluster;
    private final StateDirectory states;
    private final Connections connections;
    private final FlinkSettings settings;
    private final ApplicationEventPublisher publisher;
    private final Lease lease;
    private final RoundsRest rest;

    Reconciler(
            RunStore store,
            Observer observer,
            Journal journal,
            Events events,
            Cluster cluster,
            StateDirectory states,
            Connections connections,
            FlinkSettings settings,
            ApplicationEventPublisher publisher,
            Lease lease,
            RoundsRest rest) {
        this.rest = rest;
        this.lease = lease;
        this.publisher = publisher;
        this.store = store;
        this.observer = observer;
        this.journal = journal;
        this.events = events;
        this.cluster = cluster;
        this.states = states;
        this.connections = connections;
        this.settings = settings;
    }

    /** The listing must have been asked for after the sync's last step ended. */
    void step(String id, Listing listing) {
        step(id, (intent, progress) -> {
            try {
                Observation observation = observer.observe(intent, progress, listing, Instant.now());
                unansweredSince.remove(id);
                return observation;
            } catch (ClusterException unanswered) {
                Instant since = unansweredSince.computeIfAbsent(id, first -> Instant.now());
                return new Observation.Unreachable(since, String.valueOf(unanswered.getMessage()));
            }
        });
    }

    void step(String id, Observation.Unreachable silence) {
        observer.leave(id);
        step(id, (intent, progress) -> silence);
    }

    /** For a service without the lease. What it saw of the jobs will be outdated if it gets the lease back. */
    void standDown() {
        unansweredSince.clear();
        observer.forgetAll();
        cluster.cancelPrivateJobs();
    }

    private void step(String id, BiFunction<Intent, Progress, Observation> look) {
        Intent intent = store.intent(id).orElse(null);
        Progress before = store.progress(id).orElse(null);
        if (intent == null || before == null) {
            return;
        }
        Observation observation = look.apply(intent, before);
        Decision decision = rules(intent, mustCommit(intent, before)).decide(before, observation);
        if (decision.action() == Action.SUBMIT && followsDeletedSync(id)) {
            return;
        }
        SyncState state = decision.progress().state();
        if (decision.action() != Action.NONE || state == SyncState.STARTING || state == SyncState.PAUSING) {
            rest.end();
        }
        boolean releases = before.job() != null && decision.progress().job() == null;
        if (releases || decision.action() != Action.NONE) {
            lease.confirm();
        }
        if (before.job() != null && releases) {
            releaseTarget(id, before.job().lineage(), before.job().target());
        }
        journal.record(intent, before, decision.progress());
        JobKey key = JobKey.of(id, decision.job());
        switch (decision.action()) {
            case SUBMIT, RESUBMIT -> journal.record(intent, decision.progress(), submit(intent, decision));
            case STOP -> {
                long lineage = Objects.requireNonNull(before.job()).lineage();
                cluster.stop(key, states.locationOf(id, lineage, decision.job()));
            }
            case CANCEL -> cluster.cancel(key);
            case FORGET -> {
                releaseTarget(id, intent.lineage(), null);
                states.forget(id);
                store.delete(id);
            }
            case NONE -> {}
        }
    }

    /**
     * A transaction that a job has left open would hold up every consumer of its topic until it timed out.
     *
     * @param connection the job's, which may no longer be the sync's; null for the sync's
     */
    private void releaseTarget(String id, long lineage, @Nullable String connection) {
        Work work = store.work(id).orElseThrow(NoSuchRun::new);
        try {
            Endpoint target = connections.endpoint(Objects.requireNonNullElse(connection, work.targetConnection()));
            if (target.can(Capability.DIRECT_WRITES)) {
                return;
            }
            String ledger = states.ledger(id, lineage).directory().toString();
            Sinks.release(
                    new Destination(target, work.plan(), ledger),
                    states.newest(id, lineage).map(Saved::checkpointId).orElse(0L));
        } catch (IOException | RuntimeException failure) {
            // The next job tries again, and reports the fault.
            LOG.warn("Could not release the target of sync {}: {}", id, failure.getMessage());
        }
    }

    /** A deleted sync's last batch must not land on top of its successor's rows. */
    private boolean followsDeletedSync(String id) {
        Work work = store.work(id).orElseThrow(NoSuchRun::new);
        return store.idsLeaving().stream()
                .flatMap(leaving -> store.work(leaving).stream())
                .anyMatch(work::sharesTargetWith);
    }

    private Progress submit(Intent intent, Decision decision) {
        Progress progress = decision.progress();
        Job job = Objects.requireNonNull(progress.job());
        boolean first = decision.action() == Action.SUBMIT;
        try {
            return run(intent, job, first)
                    .map(work -> progress.with(job.listed().running(cluster.jarName(), work.targetConnection())))
                    .orElse(first ? progress.with(null) : progress);
        } catch (FaultException unusable) {
            return rules(intent).afterFailedSubmission(progress, unusable.fault(), first);
        } catch (UncheckedIOException unreadable) {
            Fault fault = new Fault(
                    "STATE_UNREADABLE",
                    unreadable.getMessage() + ": " + unreadable.getCause(),
                    "Check the state directory, or set a new position with PUT /syncs/{id}/offset.",
                    false);
            return rules(intent).afterFailedSubmission(progress, fault, first);
        } catch (ClusterException failed) {
            Fault fault = JobFailure.explain("the cluster did not take it: " + failed.getMessage());
            return rules(intent).afterFailedSubmission(progress, fault, first && failed.answered());
        }
    }

    /** Gives the job's work; nothing, with nothing sent, if that has changed since the decision. */
    private Optional<Work> run(Intent intent, Job job, boolean first) {
        String id = intent.syncId();
        publisher.publishEvent(new JobStarting(id));
        // A job that is sent again may be running already.
        if (first && states.newest(id, job.lineage()).isEmpty()) {
            publisher.publishEvent(new LoadStarting(id));
        }
        // Planning may have waited long for a database.
        lease.confirm();
        Work work = store.work(id).orElseThrow(NoSuchRun::new);
        if (!store.intent(id).equals(Optional.of(intent))) {
            return Optional.empty();
        }
        var configuration = JobSettings.of(
                work.plan(),
                work.sources(connections),
                connections.endpoint(work.targetConnection()),
                states.ledger(id, job.lineage()).directory());
        states.prune(id, job.lineage(), job.number());
        Saved saved = states.newest(id, job.lineage()).orElse(null);
        JobKey key = JobKey.of(id, job.number());
        cluster.run(
                key,
                work.plan().parallelism(),
                Connectors.of(connections.url(work.targetConnection())),
                configuration,
                states.locationOf(id, job.lineage(), job.number()),
                saved == null ? null : saved.location());
        String origin = saved == null
                ? "the sync's start"
                : "the %s of %s".formatted(saved.savepoint() ? "savepoint" : "checkpoint", saved.at());
        events.add(id, "JOB_STARTED", "Job %s goes on from %s.".formatted(key, origin));
        return Optional.of(work);
    }

    /**
     * Rows that wait for a commit may lie below the new position, where no job would read them again. The plan is the new
     * one, so it does not tell whether the old job delivered exactly once.
     */
    private boolean mustCommit(Intent intent, Progress progress) {
        Job job = progress.job();
        return job != null
                && job.lineage() != intent.lineage()
                && store.work(intent.syncId())
                        .filter(work -> !connections.can(work.targetConnection(), Capability.DIRECT_WRITES))
                        .isPresent();
    }

    private Rules rules(Intent intent) {
        return rules(intent, false);
    }

    private Rules rules(Intent intent, boolean mustCommit) {
        return new Rules(intent, mustCommit, settings.savepointTimeout(), Instant.now());
    }
}

package dev.tidemark.control.run;

import dev.tidemark.control.cluster.Cluster;
import dev.tidemark.control.cluster.ClusterException;
import dev.tidemark.control.cluster.Gauges;
import dev.tidemark.control.cluster.Listing;
import dev.tidemark.control.settings.CopyRun;
import dev.tidemark.control.store.Heartbeat;
import dev.tidemark.control.store.Lease;
import dev.tidemark.control.store.LeaseLost;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * Lists the cluster's jobs twice a second, or less often if many just run, and gives each sync a step. A slow step holds
 * up only its own sync.
 */
@Component
class Rounds implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);
    private static final long PAUSE_MILLIS = 500;

    /** One thread, so that rounds never overlap. */
    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("rounds-"));

    private final ScheduledExecutorService leaseClock =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("lease-"));
    private final AtomicBoolean hurried = new AtomicBoolean();
    private final ExecutorService workers = Executors.newCachedThreadPool(new CustomizableThreadFactory("reconciler-"));
    private final Set<String> busy = ConcurrentHashMap.newKeySet();
    private final Set<String> troubled = ConcurrentHashMap.newKeySet();
    private final RunStore store;
    private final Cluster cluster;
    private final Gauges gauges;
    private final Reconciler reconciler;
    private final OutdatedJobs outdated;
    private final Lease lease;
    private final Heartbeat heartbeat;
    private final RoundsRest rest;
    private final Optional<CopyRun> copy;

    private long requestsSeen;
    private @Nullable Instant silentSince;
    private volatile boolean running;

    Rounds(
            RunStore store,
            Cluster cluster,
            Gauges gauges,
            Reconciler reconciler,
            OutdatedJobs outdated,
            Lease lease,
            Heartbeat heartbeat,
            RoundsRest rest,
            Optional<CopyRun> copy) {
        this.rest = rest;
        this.copy = copy;
        this.outdated = outdated;
        this.lease = lease;
        this.heartbeat = heartbeat;
        this.store = store;
        this.cluster = cluster;
        this.gauges = gauges;
        this.reconciler = reconciler;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A round logs its own failure.
    public void start() {
        running = true;
        clock.scheduleWithFixedDelay(() -> attempt("all syncs", this::round), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        // Apart from the rounds, which may be waiting for the very store that the lease is in.
        leaseClock.scheduleWithFixedDelay(
                () -> attempt("the lease", this::heedLease), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Does not interrupt: that would close the store's file. */
    @Override
    public void stop() {
        running = false;
        try {
            for (ExecutorService executor : List.of(clock, leaseClock, workers)) {
                executor.shutdown();
                executor.awaitTermination(10, TimeUnit.SECONDS);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @TransactionalEventListener(JobWanted.class)
    void hurry() {
        if (running && hurried.compareAndSet(false, true)) {
            clock.execute(() -> attempt("all syncs", this::round));
        }
    }

    private void heedLease() {
        if (!lease.isHeld()) {
            reconciler.standDown();
        }
    }

    private void round() {
        hurried.set(false);
        if (!heartbeat.mayAct() || copy.filter(CopyRun::holdsJobsBack).isPresent()) {
            silentSince = null;
            return;
        }
        outdated.replaceOncePerTerm();
        long requests = store.requests();
        if (requests == requestsSeen && !rest.isOver()) {
            return;
        }
        requestsSeen = requests;
        // Chosen before the listing is asked for, so that it shows the effect of each one's last step.
        List<String> idle =
                store.ids().stream().filter(id -> !busy.contains(id)).toList();
        if (idle.isEmpty()) {
            return;
        }
        Consumer<String> step = stepForThisRound();
        for (String id : idle) {
            busy.add(id);
            workers.execute(() -> {
                try {
                    attempt("sync " + id, () -> step.accept(id));
                } finally {
                    busy.remove(id);
                }
            });
        }
    }

    private Consumer<String> stepForThisRound() {
        try {
            gauges.refill();
            Listing listing = cluster.list();
            silentSince = null;
            rest.begin(listing.live());
            return id -> reconciler.step(id, listing);
        } catch (ClusterException silent) {
            silentSince = silentSince == null ? Instant.now() : silentSince;
            Observation.Unreachable observation =
                    new Observation.Unreachable(silentSince, String.valueOf(silent.getMessage()));
            return id -> reconciler.step(id, observation);
        }
    }

    /** The next round tries again, so only the first failure in a row is logged. */
    private void attempt(String subject, Runnable work) {
        if (!running) {
            return;
        }
        try {
            work.run();
            troubled.remove(subject);
        } catch (LeaseLost lost) {
            LOG.info("A step for {} was given up: {}", subject, lost.getMessage());
        } catch (ClusterException refused) {
            if (troubled.add(subject)) {
                LOG.info("A request to the cluster for {} failed: {}", subject, refused.getMessage());
            }
        } catch (RuntimeException | OutOfMemoryError failed) {
            if (troubled.add(subject)) {
                LOG.warn("A step for {} failed", subject, failed);
            }
        }
    }
}

package dev.tidemark.control.run;

import dev.tidemark.control.cluster.StateDirectory;
import dev.tidemark.control.cluster.StateDirectory.Saved;
import dev.tidemark.control.connection.ConnectionChanged;
import dev.tidemark.core.mirror.ledger.Ledger;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.plan.PlanFile;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.replication.tail.PositionFormat;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.job.source.SavedState;
import dev.tidemark.job.source.SavedTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores what is wanted of a sync's job, in the caller's transaction. The reconciler acts once that has committed. */
@Service
@Transactional
public class Runs {
    private final RunStore store;
    private final StateDirectory states;
    private final Events events;
    private final ApplicationEventPublisher publisher;

    Runs(RunStore store, StateDirectory states, Events events, ApplicationEventPublisher publisher) {
        this.publisher = publisher;
        this.events = events;
        this.store = store;
        this.states = states;
    }

    public void create(String id, Work work, Duration failAfter) {
        store.insert(id, work, failAfter);
        publisher.publishEvent(new JobWanted());
    }

    /**
     * Keeps the position. A job is replaced only if its work differs, and not for the tables of a sync of many, of which
     * {@link #publishTables} tells it. A failed sync is tried again.
     */
    public void change(String id, Work work, Duration failAfter) {
        store.setFailAfter(id, failAfter);
        Work before = work(id);
        store.setWork(id, work);
        if (!work.ofJob().equals(before.ofJob())) {
            store.raiseRevision(id);
        }
    }

    /** Forgets the position and begins at the plan's start. A paused sync stays paused. */
    public void restart(String id) {
        store.raiseRevision(id);
        store.raiseLineage(id);
    }

    /** Replaces the tables of a sync of many, and not its job. */
    public void changeTables(String id, SyncPlan plan) {
        Work before = work(id);
        store.setWork(id, new Work(plan, before.sourceConnection(), before.targetConnection()));
    }

    /** Tells the job the tables that are stored. Call it once they have been committed. */
    public void publishTables(String id) {
        new PlanFile(ledger(id).directory()).write(plan(id));
    }

    public void pause(String id) {
        store.want(id, Intent.Wanted.PAUSED);
    }

    public void resume(String id) {
        store.want(id, Intent.Wanted.RUNNING);
        publisher.publishEvent(new JobWanted());
    }

    /** Stops or starts a sync for its schedule, unless it is paused. */
    public void rest(String id, boolean resting) {
        store.want(
                id,
                resting ? Intent.Wanted.RUNNING : Intent.Wanted.RESTING,
                resting ? Intent.Wanted.RESTING : Intent.Wanted.RUNNING);
    }

    public boolean isResting(String id) {
        return intent(id).wanted() == Intent.Wanted.RESTING;
    }

    /** Ends the job, and then removes its state, events and history. */
    public void forget(String id) {
        store.want(id, Intent.Wanted.GONE);
    }

    /** Replaces the jobs that use the connection, so that they get its new address or password. */
    @EventListener
    public void connectionChanged(ConnectionChanged change) {
        for (String id : change.syncIds()) {
            store.raiseRevision(id);
            events.requested(id, "Connection %s was changed.".formatted(change.name()));
        }
    }

    public SyncPlan plan(String id) {
        return work(id).plan();
    }

    public Work work(String id) {
        return store.work(id).orElseThrow(NoSuchRun::new);
    }

    /** Grows whenever the work, a connection of it, or the position is replaced. */
    public long revision(String id) {
        return intent(id).revision();
    }

    /** Grows whenever the position is forgotten. */
    public long lineage(String id) {
        return intent(id).lineage();
    }

    /** The checkpoint or savepoint that a new job would go on from. */
    public Optional<Saved> saved(String id) {
        return states.newest(id, intent(id).lineage());
    }

    /** Up to where a new job would take each table to be delivered, of those whose load is over. */
    public Map<TableName, TailPosition> reached(String id) {
        SyncPlan plan = plan(id);
        Map<TableName, SavedTable> saved =
                SavedTable.validIn(plan, saved(id).map(Runs::read).orElse(List.of()));
        Map<TableName, TailPosition> reached = new HashMap<>();
        for (TablePlan table : plan.tables()) {
            SavedTable own = saved.get(table.source());
            if (own != null && own.load() == null) {
                reached.put(table.source(), own.tail());
            } else if (own == null && table.start() != null) {
                reached.put(table.source(), PositionFormat.fromText(table.start()));
            }
        }
        return reached;
    }

    /** Whether a job from before the last change may still be at work. */
    public boolean hasOutdatedJob(String id) {
        Progress.Job job = store.progress(id).orElseThrow(NoSuchRun::new).job();
        return job != null && job.revision() != intent(id).revision();
    }

    public Ledger ledger(String id) {
        return states.ledger(id, intent(id).lineage());
    }

    public RunStatus status(String id) {
        Progress progress = store.progress(id).orElseThrow(NoSuchRun::new);
        SyncState state = progress.stateUnder(intent(id));
        List<Warning> warnings = store.totals(id).orElseThrow(NoSuchRun::new).warnings();
        return new RunStatus(state, state == progress.state() ? progress.error() : null, warnings);
    }

    private static List<SavedTable> read(Saved saved) {
        try {
            return SavedState.read(saved.location());
        } catch (IOException replacedMeanwhile) {
            throw new UncheckedIOException(replacedMeanwhile);
        }
    }

    private Intent intent(String id) {
        return store.intent(id).orElseThrow(NoSuchRun::new);
    }
}

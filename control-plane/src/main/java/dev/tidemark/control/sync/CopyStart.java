package dev.tidemark.control.sync;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.run.JobStarting;
import dev.tidemark.control.run.Runs;
import dev.tidemark.control.run.SyncState;
import dev.tidemark.core.plan.Mode;
import dev.tidemark.core.plan.ShardRules;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.tail.PositionFormat;
import dev.tidemark.core.tail.TailPosition;
import dev.tidemark.core.target.CopyLabel;
import dev.tidemark.core.target.TargetSession;
import dev.tidemark.core.target.Targets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Service;

/**
 * Sets where a sync of the command {@code copy} begins. A load that was interrupted goes on. Otherwise a table whose
 * target has rows is only compared, which writes no row that is equal already. No table is polled: the comparison
 * that ends the copy brings what changes meanwhile, and polling would send recent rows twice.
 */
@Service
public class CopyStart {
    /** As a table's start it skips the load, and leaves no row out of comparisons. */
    private static final String NO_LOAD = PositionFormat.toText(TailPosition.after(null));

    private final Turns turns;
    private final SyncChanges changes;
    private final SyncWriter writer;
    private final Runs runs;
    private final Connections connections;
    private final ApplicationEventPublisher publisher;

    CopyStart(
            Turns turns,
            SyncChanges changes,
            SyncWriter writer,
            Runs runs,
            Connections connections,
            ApplicationEventPublisher publisher) {
        this.turns = turns;
        this.changes = changes;
        this.writer = writer;
        this.runs = runs;
        this.connections = connections;
        this.publisher = publisher;
    }

    /**
     * Call it while the sync has no job.
     *
     * @param fresh whether the sync has just been created or has forgotten its position
     */
    public void prepare(String id, boolean fresh) {
        SyncPlan plan = runs.plan(id);
        if (plan.mode() == Mode.ONCE) {
            if (runs.status(id).state() == SyncState.FINISHED) {
                followSource(id);
                changes.moveTo(id, Starts.EARLIEST, null);
            }
            return;
        }
        // Kafka and files are compared with the sync's journal, and rows left out by startFrom must stay out.
        if (plan.feed() != null
                || plan.subscription() != null
                || plan.tables().stream()
                        .anyMatch(
                                table -> table.start() != null && !table.start().equals(NO_LOAD))) {
            return;
        }
        boolean interrupted = !fresh && runs.reached(id).size() < plan.tables().size();
        if (!fresh) {
            followSource(id);
        }
        turns.alone(id, sync -> begin(sync, fresh, interrupted));
    }

    /** Brings the plan and the target up to the source's tables and columns of today. */
    private void followSource(String id) {
        publisher.publishEvent(new JobStarting(id));
    }

    private StoredSync begin(StoredSync sync, boolean fresh, boolean interrupted) {
        SyncPlan plan = runs.plan(sync.id());
        Map<String, List<TablePlan>> byTarget = plan.tables().stream()
                .collect(Collectors.groupingBy(
                        table -> table.target().toString(), LinkedHashMap::new, Collectors.toList()));
        List<TablePlan> tables = new ArrayList<>();
        boolean lostTarget = false;
        try (TargetSession target = Targets.of(
                        connections.endpoint(runs.work(sync.id()).targetConnection()))
                .session()) {
            for (List<TablePlan> shards : byTarget.values()) {
                CopyLabel.Contents found = target.contents(shards.get(0)).orElse(null);
                if (found == null && !fresh) {
                    target.create(ShardRules.widest(shards));
                    lostTarget = true;
                }
                boolean filled = found != null && found.hasRows();
                shards.forEach(table -> tables.add(table.polledBy(null).startingAt(filled ? NO_LOAD : null)));
            }
        }
        return interrupted && !lostTarget
                ? sync
                : writer.save(sync, Planned.beginning(sync.registration(), plan.with(tables, plan.set())));
    }
}

package dev.tidemark.control.sync;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.run.Observer;
import dev.tidemark.control.run.Runs;
import dev.tidemark.control.sync.definition.Definition;
import dev.tidemark.control.sync.planning.ChangeReview;
import dev.tidemark.control.sync.planning.Destinations;
import dev.tidemark.control.sync.planning.Planner;
import dev.tidemark.control.sync.store.Current;
import dev.tidemark.control.sync.store.Planned;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.connection.Capability;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.plan.ShardRules;
import dev.tidemark.core.model.plan.TableChange;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TableSet;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.sink.Target;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What a request does to the target tables of a sync that exists, before its job is told. */
@Component
class TargetTables {
    private final Connections connections;
    private final Runs runs;
    private final Observer observer;

    TargetTables(Connections connections, Runs runs, Observer observer) {
        this.connections = connections;
        this.runs = runs;
        this.observer = observer;
    }

    ChangeReview review(Current sync, Planner.Selected selected) {
        try (Target.Session target =
                Destinations.of(connections, selected.chosen()).session()) {
            return ChangeReview.of(
                    sync,
                    selected,
                    target,
                    connections.can(selected.chosen().target().connection(), Capability.ALTERS_ROWS));
        }
    }

    /**
     * Adds, renames and clears columns as the new settings ask. A refusal cannot bring cleared values back, so the other
     * tables are checked first, and those that lose values are altered last.
     */
    void alter(ChangeReview review, List<TablePlan> selected) {
        Target target = Destinations.of(connections, review.chosen());
        Map<String, TableChange> byTarget = new LinkedHashMap<>();
        // The shards of one target have the same settings.
        review.alterations().stream()
                .filter(change -> !change.columns().isEmpty())
                .sorted(comparing(change -> !change.columns().cleared().isEmpty()))
                .forEach(change -> byTarget.putIfAbsent(change.after().target().name(), change));
        try (Target.Session session = target.session()) {
            selected.stream()
                    .filter(table -> !byTarget.containsKey(table.target().name()))
                    .forEach(table -> Destinations.check(session, table));
        }
        byTarget.values().forEach(change -> refusing(() -> target.reshape(change.after(), change.columns())));
    }

    /** Of many tables, those that are to be read again while the job runs may have no target yet, or no longer. */
    void createFor(Current sync, Planned planned) {
        TableSet set = planned.plan().set();
        if (planned.restart() || set == null || !set.targetsMade()) {
            return;
        }
        Map<TableName, TablePlan> before = sync.plan().byName();
        try (Target.Session target =
                Destinations.of(connections, planned.chosen()).session()) {
            for (List<TablePlan> shards : ShardRules.byTarget(planned.plan().tables())) {
                if (shards.stream()
                        .anyMatch(table -> table.generation()
                                != requireNonNullElse(before.get(table.source()), table)
                                        .generation())) {
                    refusing(() -> target.create(ShardRules.merged(shards)));
                }
            }
        }
    }

    /** A table that was made anew for a sync which skips its load would lack the rows delivered so far. */
    void requireAllThere(Current sync) {
        Definition chosen = sync.chosen();
        boolean hasWritten = runs.saved(sync.id()).isPresent() || observer.rowsDelivered(sync.id()) > 0;
        if (!hasWritten || !connections.can(chosen.target().connection(), Capability.READ_BACK)) {
            return;
        }
        try (Target.Session target = Destinations.of(connections, chosen).session()) {
            List<String> gone = sync.plan().tables().stream()
                    .filter(table -> !target.exists(table))
                    .map(table -> table.target().toString())
                    .distinct()
                    .toList();
            if (!gone.isEmpty()) {
                throw Problem.conflict(
                        "offset",
                        "The target no longer has %s, and a new table would lack the rows up to that offset."
                                .formatted(String.join(", ", gone)),
                        "Bring it back, or give earliest to load it again.");
            }
        }
    }

    private static void refusing(Runnable work) {
        try {
            work.run();
        } catch (FaultException failure) {
            throw failure.fault().retried().refusing("target.table");
        }
    }
}

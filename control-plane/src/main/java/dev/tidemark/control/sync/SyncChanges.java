package dev.tidemark.control.sync;

import dev.tidemark.control.run.Events;
import dev.tidemark.control.sync.definition.Definition;
import dev.tidemark.control.sync.definition.DefinitionJson;
import dev.tidemark.control.sync.definition.FeedFields;
import dev.tidemark.control.sync.definition.NamedTables;
import dev.tidemark.control.sync.definition.PositionRule;
import dev.tidemark.control.sync.definition.Registration;
import dev.tidemark.control.sync.definition.Starts;
import dev.tidemark.control.sync.definition.TargetDefinition;
import dev.tidemark.control.sync.ownership.TargetClaims;
import dev.tidemark.control.sync.planning.ChangePreview;
import dev.tidemark.control.sync.planning.ChangeReview;
import dev.tidemark.control.sync.planning.Planner;
import dev.tidemark.control.sync.planning.Preview;
import dev.tidemark.control.sync.planning.Secrets;
import dev.tidemark.control.sync.planning.TableMapping;
import dev.tidemark.control.sync.planning.TablePlanner;
import dev.tidemark.control.sync.planning.TargetSetup;
import dev.tidemark.control.sync.store.Current;
import dev.tidemark.control.sync.store.Planned;
import dev.tidemark.control.sync.store.StoredSync;
import dev.tidemark.control.sync.store.SyncLocks;
import dev.tidemark.control.sync.store.SyncWriter;
import dev.tidemark.control.sync.store.Syncs;
import dev.tidemark.control.web.Diff;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TableChange;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Creates, changes and deletes syncs: it takes the sync's turn, asks its planner, and has the answer stored. */
@Service
class SyncChanges {
    private final Syncs syncs;
    private final SyncLocks turns;
    private final TablePlanner ofTables;
    private final Planner ofTopics;
    private final SyncWriter writer;
    private final TargetClaims claims;
    private final TargetTables targets;
    private final List<TargetSetup> setups;
    private final Events events;

    SyncChanges(
            Syncs syncs,
            SyncLocks turns,
            TablePlanner ofTables,
            Planner.OfSubscriptions ofTopics,
            SyncWriter writer,
            TargetClaims claims,
            TargetTables targets,
            List<TargetSetup> setups,
            Events events) {
        this.events = events;
        this.syncs = syncs;
        this.turns = turns;
        this.ofTables = ofTables;
        this.ofTopics = ofTopics;
        this.writer = writer;
        this.claims = claims;
        this.targets = targets;
        this.setups = setups;
    }

    StoredSync create(Definition asked) {
        return turns.forName(asked.name(), () -> {
            requireUsableNames(asked, null);
            Planned planned = plannerOf(asked).begin(asked);
            StoredSync created =
                    claims.claim(null, planned, () -> settingUp(null, planned, () -> writer.create(planned)));
            events.requested(created.id(), "The sync was registered.");
            return created;
        });
    }

    /** Makes the checks of {@link #create}, and changes nothing. */
    Preview previewNew(Definition asked) {
        requireUsableNames(asked, null);
        List<Warning> more = new ArrayList<>();
        Preview preview = plannerOf(asked).preview(asked, (chosen, tables) -> {
            claims.check(null, chosen, tables);
            more.addAll(claims.warnings(chosen, tables));
            more.addAll(Secrets.warnings(tables));
        });
        setups.forEach(setup -> setup.requireAccepted(asked.target(), preview.warnings()));
        return preview.warning(more);
    }

    /** {@code edit} gives the new definition from the one that is stored at that moment. */
    StoredSync change(String idOrName, boolean reload, UnaryOperator<Definition> edit) {
        return replan(idOrName, reload ? "The sync is to begin again." : "", sync -> {
            Definition asked = edited(sync, edit);
            Optional<Planned> tuned = reload ? Optional.empty() : tuned(sync, asked);
            if (tuned.isPresent()) {
                return tuned.get();
            }
            Optional<Planner.Selected> selected = select(sync, asked);
            ChangeReview review = review(sync, asked, selected);
            if (!reload) {
                review.requireHarmless();
            }
            if (!review.alterations().isEmpty()) {
                // What can refuse the change without the altered tables comes first.
                review.alterations().forEach(change -> requireStillHidden(review.chosen(), change));
                claims.check(sync, review.chosen(), selected.orElseThrow().tables());
                targets.alter(review, selected.orElseThrow().tables());
            }
            Planner planner = plannerOf(asked);
            return (reload && !review.isOfSomeTables() ? planner.beginAgain(sync, asked) : planner.change(sync, asked))
                    .telling(review.news());
        });
    }

    ChangePreview preview(String idOrName, UnaryOperator<Definition> edit) {
        Current sync = syncs.current(syncs.stored(idOrName));
        Definition asked = edited(sync, edit);
        if (asked.source().readsTopics() && !sync.registration().hasTablesOf(asked)) {
            return new ChangePreview(PositionRule.breach(sync.chosen(), asked).isPresent(), List.of());
        }
        return review(sync, asked, select(sync, asked)).preview();
    }

    List<TableMapping> mappings(String idOrName) {
        Current sync = syncs.current(syncs.stored(idOrName));
        return plannerOf(sync.chosen()).mappings(sync);
    }

    /** @param tables null for all */
    StoredSync moveTo(String idOrName, String start, @Nullable List<@Nullable String> tables) {
        return replan(idOrName, "The position is to move to %s.".formatted(start), sync -> {
            List<TableName> named = NamedTables.in(sync.plan(), tables);
            if (!named.isEmpty()) {
                return ofTables.reload(sync, start, named);
            }
            Planned planned = plannerOf(sync.chosen()).move(sync, start);
            if (!start.equals(Starts.EARLIEST) && sync.plan().subscription() == null) {
                targets.requireAllThere(sync);
            }
            return planned;
        });
    }

    void delete(String idOrName) {
        turns.alone(idOrName, sync -> {
            events.requested(sync.id(), "The sync is to be deleted.");
            writer.delete(sync);
            return sync;
        });
    }

    private Planner plannerOf(Definition sync) {
        return sync.source().readsTopics() ? ofTopics : ofTables;
    }

    private Definition edited(Current sync, UnaryOperator<Definition> edit) {
        Definition before = sync.registration().changeable();
        Definition asked = edit.apply(before).succeeding(before);
        requireUsableNames(asked, sync.id());
        return asked;
    }

    private void requireUsableNames(Definition asked, @Nullable String ownId) {
        syncs.requireFreeName(asked.name(), ownId);
        FeedFields.requireRelative(asked.target().path());
    }

    private Optional<Planner.Selected> select(Current sync, Definition asked) {
        return sync.registration().hasTablesOf(asked)
                ? Optional.empty()
                : plannerOf(asked).select(sync, asked);
    }

    private ChangeReview review(Current sync, Definition asked, Optional<Planner.Selected> selected) {
        Definition before = sync.chosen();
        return selected.map(tables -> targets.review(sync, tables))
                .orElseGet(() -> new ChangeReview(before, asked.overriding(before.overrides())));
    }

    /** @param request what is asked for besides changed fields */
    private StoredSync replan(String idOrName, String request, Function<Current, Planned> plan) {
        return turns.alone(idOrName, sync -> {
            Current current = syncs.current(sync);
            Planned planned = plan.apply(current);
            requireStillHidden(current, planned);
            StoredSync stored = claims.claim(
                    current,
                    planned,
                    () -> settingUp(current.chosen().target(), planned, () -> {
                        targets.createFor(current, planned);
                        return writer.save(sync, planned);
                    }));
            String told = (changedFields(current.chosen(), planned.chosen()) + request).strip();
            if (!told.isEmpty()) {
                events.requested(sync.id(), told);
            }
            return stored;
        });
    }

    private static String changedFields(Definition before, Definition after) {
        List<String> fields = Diff.between(DefinitionJson.whole(before), DefinitionJson.whole(after)).stream()
                .map(Diff.FieldChange::field)
                .toList();
        return fields.isEmpty() ? "" : "These fields were changed: %s. ".formatted(String.join(", ", fields));
    }

    /** @param before null for a new sync */
    private StoredSync settingUp(@Nullable TargetDefinition before, Planned planned, Supplier<StoredSync> store) {
        TargetDefinition target = planned.chosen().target();
        if (before != null && before.namesPlacesOf(target)) {
            return store.get();
        }
        setups.forEach(
                setup -> setup.requireAccepted(target, planned.registration().warnings()));
        StoredSync stored = store.get();
        setups.forEach(setup -> setup.prepare(planned));
        return stored;
    }

    private static void requireStillHidden(Current sync, Planned planned) {
        Map<TableName, TablePlan> before = sync.plan().byName();
        for (TablePlan table : planned.plan().tables()) {
            TablePlan old = before.get(table.source());
            if (old != null) {
                requireStillHidden(planned.chosen(), new TableChange(old, table));
            }
        }
    }

    private static void requireStillHidden(Definition sync, TableChange change) {
        change.requireStillHidden(sync.forTable(change.after().source()).columnRules());
    }

    /** Empty unless only the name or the tuning changes. That needs no database, so it works while one is down. */
    private static Optional<Planned> tuned(Current sync, Definition asked) {
        Registration before = sync.registration();
        Registration after = before.hasTablesOf(asked) ? before.tunedAs(asked) : before;
        if (after.equals(before)) {
            return Optional.empty();
        }
        SyncPlan old = sync.plan();
        SyncPlan plan = after.chosen().plan(old.tables(), old.comparing().leftOut());
        return Optional.of(
                Planned.goingOn(after, plan.with(plan.tables(), old.set()).reading(old.subscription())));
    }
}

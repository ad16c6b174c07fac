package dev.tidemark.control.sync;

import dev.tidemark.control.run.Runs;
import dev.tidemark.control.sync.Planner.Current;
import dev.tidemark.core.plan.SyncPlan;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Service;

/** Creates, changes and deletes syncs: it takes the sync's turn, asks its planner, and has the answer stored. */
@Service
class SyncChanges {
    private final Syncs syncs;
    private final Turns turns;
    private final Planners planners;
    private final SyncWriter writer;
    private final Runs runs;
    private final TargetClaims claims;
    private final TopicSetup topics;

    SyncChanges(
            Syncs syncs,
            Turns turns,
            Planners planners,
            SyncWriter writer,
            Runs runs,
            TargetClaims claims,
            TopicSetup topics) {
        this.syncs = syncs;
        this.turns = turns;
        this.planners = planners;
        this.writer = writer;
        this.runs = runs;
        this.claims = claims;
        this.topics = topics;
    }

    StoredSync create(Definition asked) {
        return turns.forName(asked.name(), () -> {
            syncs.requireFreeName(asked.name(), null);
            FeedFields.requireRelative(asked.target().path());
            Planned planned = planners.of(asked).begin(asked);
            return claims.claim(null, planned, () -> topics.around(null, planned, () -> writer.create(planned)));
        });
    }

    /** {@code edit} gives the new definition from the one that is stored at that moment. */
    StoredSync change(String idOrName, boolean reload, UnaryOperator<Definition> edit) {
        return replan(idOrName, sync -> {
            Definition before = sync.registration().changeable();
            Definition asked = edit.apply(before).succeeding(before);
            syncs.requireFreeName(asked.name(), sync.id());
            FeedFields.requireRelative(asked.target().path());
            Planner planner = planners.of(asked);
            return reload
                    ? planner.beginAgain(sync, asked)
                    : tuned(sync, asked).orElseGet(() -> planner.change(sync, asked));
        });
    }

    StoredSync moveTo(String idOrName, String start) {
        return replan(idOrName, sync -> planners.of(sync.plan()).move(sync, start));
    }

    void delete(String idOrName) {
        turns.alone(idOrName, sync -> {
            writer.delete(sync);
            return sync;
        });
    }

    private StoredSync replan(String idOrName, Function<Current, Planned> plan) {
        return turns.alone(idOrName, sync -> {
            var current = new Current(sync.id(), sync.registration(), runs.plan(sync.id()));
            Planned planned = plan.apply(current);
            Definition before = sync.registration().chosen();
            return claims.claim(
                    current, planned, () -> topics.around(before, planned, () -> writer.save(sync, planned)));
        });
    }

    /** Empty unless only the name or the tuning changes. That needs no database, so it works while one is down. */
    private static Optional<Planned> tuned(Current sync, Definition asked) {
        Registration before = sync.registration();
        Registration after = before.hasTablesOf(asked) ? before.tunedAs(asked) : before;
        if (after.equals(before)) {
            return Optional.empty();
        }
        SyncPlan plan = sync.plan();
        return Optional.of(Planned.goingOn(
                after,
                after.chosen()
                        .plan(plan.tables(), plan.comparing().leftOut())
                        .with(plan.tables(), plan.set())
                        .reading(plan.subscription())));
    }
}

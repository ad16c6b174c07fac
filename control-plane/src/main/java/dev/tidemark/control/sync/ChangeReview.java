package dev.tidemark.control.sync;

import static java.util.stream.Collectors.groupingBy;

import dev.tidemark.control.sync.ChangePreview.TableEffect;
import dev.tidemark.control.sync.Planner.Current;
import dev.tidemark.control.sync.Planner.Selected;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.plan.Deletes;
import dev.tidemark.core.plan.TableChange;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.TableName;
import dev.tidemark.core.target.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A change of a sync's definition, held against its tables before anything is stored or altered.
 *
 * @param lostPosition the rule of the whole sync that it breaks, if any
 * @param alterations what its target tables have to follow
 */
record ChangeReview(
        Definition chosen,
        PositionRule.@Nullable Breach lostPosition,
        List<TableChange> alterations,
        ChangePreview preview) {
    /** For a change that needs no look at the source. */
    static ChangeReview none(Definition asked) {
        return new ChangeReview(asked, null, List.of(), new ChangePreview(false, List.of()));
    }

    static ChangeReview of(Current sync, Selected selected, Target.Session target) {
        Definition before = sync.registration().chosen();
        Definition after = selected.chosen();
        PositionRule.Breach breach = (after.source().many() || before.source().many()
                        ? PositionRule.breach(before, after)
                        : PositionRule.breach(
                                before.forTable(
                                        sync.plan().tables().isEmpty()
                                                ? selected.first()
                                                : sync.plan().tables().get(0).source()),
                                after.forTable(selected.first())))
                .orElse(null);
        Map<String, List<TablePlan>> earlier =
                before.target().connection().equals(after.target().connection())
                        ? sync.plan().tables().stream()
                                .collect(groupingBy(table -> table.target().toString()))
                        : Map.of();
        Set<TableName> known = sync.plan().byName().keySet();
        List<TableChange> alterations = new ArrayList<>();
        List<TableEffect> effects = new ArrayList<>();
        boolean risksRows = false;
        for (TablePlan table : selected.tables()) {
            TableChange change = inSameTarget(table, earlier)
                    .map(old -> new TableChange(old, table))
                    .orElse(null);
            boolean reshaped = change != null
                    && change.before().source().equals(table.source())
                    && change.keepsKey()
                    && !before.copiesLike(after, table.source());
            if (change != null && reshaped) {
                alterations.add(change);
            }
            boolean otherRows = change == null
                    ? target.holdsOtherRows(table)
                    : !change.keepsRows()
                            && (known.contains(table.source())
                                    || !after.source().many());
            boolean beginsToRemove = change != null && change.before().target().deletes() == Deletes.IGNORE;
            var effect = new TableEffect(
                    table.source().toString(),
                    table.target().toString(),
                    breach != null
                            || change == null
                            || (!before.copiesLike(after, table.source()) && after.needsReload(change)),
                    table.target().deletes() != Deletes.IGNORE && (otherRows || beginsToRemove),
                    otherRows && (change == null || !change.before().source().equals(table.source())),
                    change != null && reshaped && after.target().feed() == null
                            ? change.columns().cleared().stream()
                                    .map(Column::name)
                                    .toList()
                            : List.of());
            risksRows |=
                    otherRows && known.contains(table.source()) && (effect.removesRows() || effect.overwritesRows());
            effects.add(effect);
        }
        return new ChangeReview(
                after,
                breach,
                alterations,
                new ChangePreview(
                        breach != null || risksRows,
                        effects.stream().filter(TableEffect::doesAnything).toList()));
    }

    /** For a request without {@code reload}. */
    void requireHarmless() {
        if (lostPosition != null) {
            throw lostPosition.refusal(preview.losses());
        }
        if (preview.needsReload()) {
            throw Problem.conflict(
                    "overrides",
                    "The change costs rows that the target holds." + preview.losses(),
                    "Send the same request with ?reload=true. Only the tables whose settings change are read again.");
        }
    }

    /** The table's own earlier plan or, failing that, that of another table which wrote there. */
    private static Optional<TablePlan> inSameTarget(TablePlan table, Map<String, List<TablePlan>> earlier) {
        return earlier.getOrDefault(table.target().toString(), List.of()).stream()
                .min(Comparator.comparing(old -> !old.source().equals(table.source())));
    }
}

package dev.tidemark.control.sync;

import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Says what a request means for one kind of sync. It may ask the sync's source and target, and changes nothing.
 *
 * @see Planners
 */
interface Planner {
    /** A sync as it is stored. */
    record Current(String id, Registration registration, SyncPlan plan) {}

    /** From where {@code source.startFrom} says. */
    Planned begin(Definition asked);

    /** The same, in place of a sync that may be of another kind. */
    default Planned beginAgain(Current sync, Definition asked) {
        return begin(asked);
    }

    /** Keeps the position, or refuses by {@link PositionRule}. The sync may be of another kind. */
    Planned change(Current sync, Definition asked);

    /** Keeps the definition. {@code start} is what {@link Starts#read} gives. */
    Planned move(Current sync, String start);

    /**
     * What {@link #begin} would lead to.
     *
     * @param check gets what was chosen, and may refuse it
     */
    Preview preview(Definition asked, BiConsumer<Definition, List<TablePlan>> check);

    List<TableMapping> mappings(Current sync);
}

package dev.tidemark.control.cli;

import dev.tidemark.control.cli.Change.Action;
import dev.tidemark.control.cli.Change.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Makes changes in a service, and stops at the first that it refuses.
 *
 * @param reload whether a sync may forget its position where its change needs that
 * @param done hears of each change once it is made, with the service's answer
 */
record Applier(Api api, boolean reload, BiConsumer<Change, JsonNode> done) {
    private static final String RELOAD = "Give --reload to let it forget its position and load again.";

    /** Gives the names of the syncs that were created or have forgotten their positions. */
    Set<String> apply(List<Change> changes) {
        for (Change change : changes) {
            if (change.needsReload() && !reload) {
                throw new Failure(
                                ExitCode.REFUSED,
                                change.diff().path("reloadBecause").asString(),
                                RELOAD)
                        .about(change.subject());
            }
        }
        Set<String> fresh = new HashSet<>();
        // A sync that goes frees its target for one that comes, and its connections for their removal.
        each(changes, fresh, Kind.CONNECTION, Action.CREATE);
        each(changes, fresh, Kind.SYNC, Action.DELETE);
        each(changes, fresh, Kind.CONNECTION, Action.CHANGE);
        each(changes, fresh, Kind.SYNC, Action.CHANGE);
        each(changes, fresh, Kind.SYNC, Action.CREATE);
        each(changes, fresh, Kind.CONNECTION, Action.DELETE);
        return fresh;
    }

    private void each(List<Change> changes, Set<String> fresh, Kind kind, Action action) {
        for (Change change : changes) {
            if (change.is(kind, action)) {
                try {
                    done.accept(change, make(change, fresh));
                } catch (Failure refused) {
                    throw refused.about(change.subject());
                }
            }
        }
    }

    private JsonNode make(Change change, Set<String> fresh) {
        if (change.action() == Action.DELETE) {
            api.delete(change.path());
            return MissingNode.getInstance();
        }
        if (change.is(Kind.SYNC, Action.CREATE)) {
            fresh.add(change.name());
        }
        try {
            return api.put(change.path(), change.definition());
        } catch (Failure refused) {
            if (!refused.isConflict() || !refused.mend().contains("reload=true") || change.kind() != Kind.SYNC) {
                throw refused;
            }
            if (!reload) {
                throw refused.mendedBy(RELOAD);
            }
            fresh.add(change.name());
            return api.put(change.path() + "?reload=true", change.definition());
        }
    }
}

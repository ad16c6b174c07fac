package dev.tidemark.control.sync.planning;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.sync.definition.Definition;
import dev.tidemark.core.connection.Capability;
import dev.tidemark.core.connection.Medium;
import dev.tidemark.core.model.fault.Refusal;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.sink.Target;
import dev.tidemark.core.sink.TargetCheck;

/** Where planning finds a sync's target. */
public final class Destinations {
    private Destinations() {}

    /** The definition, checked against the medium of its target's connection and with that medium's defaults. */
    public static Definition fitted(Connections connections, Definition asked) {
        String name = connections.resolve("target.connection", asked.target().connection());
        connections.requireServed("target.connection", name);
        if (!connections.can(name, Capability.LAYOUT)) {
            asked.requireNoLayout();
        }
        return asked.into(Medium.of(connections.url(name)));
    }

    /** Of a definition that has been fitted. Does not connect. */
    public static Target of(Connections connections, Definition sync) {
        return connections.target(sync.target().connection(), sync.target().feed());
    }

    /** A refusal names the source table. */
    public static TargetCheck check(Target.Session target, TablePlan table) {
        try {
            return target.check(table);
        } catch (Refusal refusal) {
            throw Candidate.about(table.source(), refusal);
        }
    }
}

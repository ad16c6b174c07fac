package dev.tidemark.control.sync;

import dev.tidemark.core.plan.KeyChoice;
import dev.tidemark.core.plan.Mode;
import dev.tidemark.core.plan.OffsetChoice;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.TableName;
import dev.tidemark.core.schema.TableSchema;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fills in what was chosen for a source, where its definition left that open. */
final class SourceChoices {
    private SourceChoices() {}

    /** With all that was chosen, and names as the source spells them. */
    static SourceDefinition ofTable(SourceDefinition asked, String connectionName, Mode chosenMode, TablePlan plan) {
        return asked.ofOne(
                connectionName,
                asked.query() == null ? plan.source().table() : null,
                chosenMode.name().toLowerCase(Locale.ROOT),
                offsetOf(asked, plan),
                plan.key().isEmpty() ? null : plan.keyInSource(),
                asked.startFrom());
    }

    /** A table that cannot be polled is compared, unless the request speaks of polling. */
    static Mode modeFor(SourceDefinition asked, TableSchema schema) {
        boolean open = asked.mode().equals(SourceDefinition.UNCHOSEN)
                && !asked.namesOffset()
                && asked.startFrom().equals(Starts.EARLIEST);
        boolean pollable = Optional.ofNullable(asked.key())
                .map(named -> KeyChoice.choose(schema, named))
                .or(() -> KeyChoice.suggest(schema))
                .filter(chosen -> !chosen.isEmpty())
                .flatMap(chosen -> OffsetChoice.suggest(schema, chosen))
                .isPresent();
        return open && !pollable ? Mode.COMPARE : asked.planMode();
    }

    /**
     * One of many tables, from its first row. It keeps the key and the offset column that were chosen for it before, if any.
     * One that was only compared is polled as soon as it can be.
     */
    static SourceDefinition only(SourceDefinition asked, TableName name, @Nullable TablePlan before) {
        return asked.ofOne(
                name.connection(),
                name.table(),
                asked.planMode() == Mode.INCREMENTAL ? SourceDefinition.UNCHOSEN : asked.mode(),
                before == null ? asked.offsetColumn() : offsetOf(asked, before),
                before == null ? asked.key() : before.keyInSource(),
                Starts.EARLIEST);
    }

    private static @Nullable String offsetOf(SourceDefinition asked, TablePlan plan) {
        return plan.offset() == null
                ? asked.offsetColumn()
                : plan.nameInSource(plan.offset().name());
    }
}

package dev.tidemark.control.sync;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.BlindSpots;
import dev.tidemark.core.plan.Deletes;
import dev.tidemark.core.plan.KeyChoice;
import dev.tidemark.core.plan.Mode;
import dev.tidemark.core.plan.OffsetChoice;
import dev.tidemark.core.plan.OffsetColumn;
import dev.tidemark.core.plan.Selection;
import dev.tidemark.core.plan.SourceMark;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.plan.TargetTable;
import dev.tidemark.core.schema.TableSchema;
import dev.tidemark.core.source.SourceMarks;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What a source shows of one table, with the choices that its definition leaves open. The target is not asked. */
record TableReading(Mode mode, TablePlan table, long rows, List<Warning> warnings) {
    private static final Warning READ_ONLY = new Warning(
            "SOURCE_READ_ONLY",
            "The source is read_only, so it is probably a replica. A replica does not show transactions that are open"
                    + " on its primary: raise settleTime above the longest of them, or read from the primary.");
    private static final Warning OFFSET_UNUSED = new Warning(
            "OFFSET_UNUSED",
            "This mode reads the whole table, so source.offsetColumn has no effect. To poll by it, use mode"
                    + " incremental.");

    static TableReading of(SourceInspection source, Definition asked) throws SQLException {
        TableSchema seen = source.readable(asked.source());
        // The mark is taken first, so that a change in between is noticed later.
        SourceMark mark = SourceMarks.read(source.connection(), seen.name(), Selection.of(seen))
                .orElse(null);
        TableSchema schema = source.readable(asked.source());

        Mode mode = SourceChoices.modeFor(asked.source(), schema);
        // Records and files are told apart by their keys, so those targets need one.
        boolean keyless = mode == Mode.COMPARE
                && asked.target().feed() == null
                && asked.source().key() == null
                && KeyChoice.suggest(schema).isEmpty();
        List<String> key =
                keyless ? List.of() : KeyChoice.choose(schema, asked.source().key());
        if (!keyless && !KeyChoice.isEnforced(schema, key)) {
            source.checkKey(schema, key);
        }
        List<Warning> warnings = new ArrayList<>();
        OffsetChoice choice = asked.source().offsetChoice();
        OffsetColumn offset = null;
        if (mode == Mode.INCREMENTAL) {
            offset = choice.choose(schema, key);
            warnings.addAll(asked.source().selectionChoice().warnings(schema));
            if (source.isReadOnly()) {
                warnings.add(READ_ONLY);
            }
        } else if (asked.source().namesOffset()) {
            choice.choose(schema, key);
            warnings.add(OFFSET_UNUSED);
        }
        warnings.addAll(source.caveats(schema, offset != null));
        warnings.addAll(BlindSpots.of(schema, key, offset));
        if (mode == Mode.COMPARE) {
            warnings.addAll(
                    List.of(BlindSpots.costOfPasses(schema, key, asked.target().feed() == null), BlindSpots.DELETES));
        }
        if (asked.deletes() != Deletes.IGNORE) {
            warnings.remove(BlindSpots.DELETES);
        }
        String server = Endpoint.serverOf(source.connection().getMetaData().getURL());
        TargetTable target = asked.target()
                .tableFor(schema.name(), asked.deletes())
                .copying(
                        server,
                        schema.name().id(),
                        asked.source().query(),
                        asked.source().where());
        var whole = new TablePlan(schema.name(), schema.columns(), key, offset, target, null).marked(mark);
        TablePlan table = asked.source().selectionChoice().apply(source.connection(), schema, whole);
        checkDeletes(mode, key, target);
        TimeColumns.check(table);
        return new TableReading(mode, table, schema.estimatedRows(), warnings);
    }

    private static void checkDeletes(Mode mode, List<String> key, TargetTable target) {
        if (mode == Mode.ONCE && target.deletes() != Deletes.IGNORE) {
            throw new Refusal(
                    "deletes",
                    "A sync in mode once ends before it could see a delete.",
                    "Leave deletes out, or use mode compare.");
        }
        if (target.deletedAtColumn() != null && key.isEmpty()) {
            throw new Refusal(
                    "deletes",
                    "Without a key, a deleted row cannot be told from its equals, and so cannot be marked.",
                    "Give delete, or name a key in source.key.");
        }
    }
}

package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNullElse;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.BlindSpots;
import dev.tidemark.core.plan.Deletes;
import dev.tidemark.core.plan.KeyChoice;
import dev.tidemark.core.plan.Mode;
import dev.tidemark.core.plan.OffsetColumn;
import dev.tidemark.core.plan.Selection;
import dev.tidemark.core.plan.SourceMark;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.plan.TargetTable;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.TableSchema;
import dev.tidemark.core.source.Projection;
import dev.tidemark.core.source.SourceMarks;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a source shows of one table, with the choices that its definition leaves open. The target is not asked.
 *
 * @param columns the names of all that the source has
 */
record TableReading(Mode mode, TablePlan table, List<String> columns, long rows, List<Warning> warnings) {
    private static final Warning OFFSET_UNUSED = new Warning(
            "OFFSET_UNUSED",
            "This mode reads the whole table, so source.offsetColumn has no effect. To poll by it, use mode incremental.");

    /** @param asked the definition of this table alone */
    static TableReading of(SourceInspection source, Definition asked) throws SQLException {
        TableSchema seen = source.readable(asked.source());
        // The mark is taken first, so that a change in between is noticed later.
        SourceMark mark = SourceMarks.read(source.connection(), seen.name(), Selection.of(seen))
                .orElse(null);
        TableSchema schema = source.readable(asked.source());
        var projection = new Projection(asked.columnRules());
        projection.requireVisible(
                "source.key", requireNonNullElse(asked.source().key(), List.of()));
        projection.requireVisible(
                "source.offsetColumn",
                Stream.ofNullable(asked.source().offsetColumn()).toList());
        TableSchema visible = projection.visible(schema);

        Mode mode = SourceChoices.modeFor(asked.source(), visible);
        List<String> key = key(asked, mode, schema, visible);
        if (!key.isEmpty() && !KeyChoice.isEnforced(visible, key)) {
            source.checkKey(schema, key);
        }
        OffsetColumn offset = mode == Mode.INCREMENTAL || asked.source().namesOffset()
                ? asked.source().offsetChoice().choose(visible, key)
                : null;
        offset = mode == Mode.INCREMENTAL ? offset : null;

        String server = Endpoint.serverOf(source.connection().getMetaData().getURL());
        TargetTable target = asked.target()
                .tableFor(schema.name(), asked.deletes())
                .copying(
                        server,
                        schema.name().id(),
                        asked.source().query(),
                        asked.source().where());
        List<Column> wanted = schema.columns().stream()
                .filter(column -> !projection.rules().excludes(column.name()))
                .toList();
        var whole = new TablePlan(schema.name(), wanted, key, offset, target, null).marked(mark);
        TablePlan table =
                projection.apply(asked.source().selectionChoice().apply(source.connection(), schema, whole), schema);
        checkDeletes(mode, key, target);
        TimeColumns.check(table);
        return new TableReading(
                mode,
                table,
                schema.columns().stream().map(Column::name).toList(),
                schema.estimatedRows(),
                warnings(source, asked, mode, visible, whole));
    }

    /** Polling needs one, and so do records and files, which are told apart by it. */
    private static List<String> key(Definition asked, Mode mode, TableSchema schema, TableSchema visible) {
        if (asked.source().key() == null && KeyChoice.suggest(visible).isEmpty()) {
            boolean hasHiddenKey = KeyChoice.suggest(schema).isPresent();
            if (mode != Mode.INCREMENTAL
                    && asked.target().feed() == null
                    && (schema.dialect() == null || !hasHiddenKey)) {
                return List.of();
            }
            KeyChoice.suggest(schema).ifPresent(hidden -> {
                throw new Refusal(
                        "source.key",
                        "The key (%s) has a masked or excluded column, and this sync needs a key in clear."
                                .formatted(String.join(", ", hidden)),
                        "Name other columns in source.key, or leave those as they are.");
            });
        }
        return KeyChoice.choose(visible, asked.source().key());
    }

    private static List<Warning> warnings(
            SourceInspection source, Definition asked, Mode mode, TableSchema schema, TablePlan table)
            throws SQLException {
        List<Warning> warnings = new ArrayList<>();
        if (mode == Mode.INCREMENTAL) {
            warnings.addAll(asked.source().selectionChoice().warnings(schema));
            warnings.addAll(source.ofServer());
        } else if (asked.source().namesOffset()) {
            warnings.add(OFFSET_UNUSED);
        }
        warnings.addAll(source.caveats(schema, table.offset() != null));
        warnings.addAll(BlindSpots.of(schema, table.key(), table.offset()));
        if (mode == Mode.COMPARE) {
            warnings.addAll(List.of(
                    BlindSpots.costOfPasses(schema, table.key(), asked.target().feed() == null), BlindSpots.DELETES));
        }
        if (asked.deletes() != Deletes.IGNORE) {
            warnings.remove(BlindSpots.DELETES);
        }
        return warnings;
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

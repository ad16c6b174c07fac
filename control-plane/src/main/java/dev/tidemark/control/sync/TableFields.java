package dev.tidemark.control.sync;

import static dev.tidemark.control.sync.SourceDefinition.SECONDS;
import static dev.tidemark.control.sync.SourceDefinition.UNCHOSEN;
import static java.util.Objects.requireNonNullElse;

import dev.tidemark.control.web.Fields;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.plan.Mode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a source that is a database. */
final class TableFields {
    private static final int LONGEST_SQL = 20_000;

    private TableFields() {}

    static SourceDefinition read(SyncRequest.Source source) {
        TopicFields.refuseOwn(source);
        SourceDefinition definition = new SourceDefinition(
                ManyFields.connection(source),
                source.query() == null ? ManyFields.table(source) : source.table(),
                source.mode() == null
                        ? UNCHOSEN
                        : Fields.choice("source.mode", source.mode(), List.of("incremental", "compare", "once")),
                Fields.optional("source.offsetColumn", source.offsetColumn()),
                source.offsetUnit() == null ? null : unit(source.offsetUnit()),
                source.timeZone() == null
                        ? null
                        : zone("source.timeZone", source.timeZone().strip()),
                columns("source.key", source.key()),
                Starts.read("source.startFrom", requireNonNullElse(source.startFrom(), Starts.EARLIEST)),
                columns("source.columns", source.columns()),
                sql("source.where", source.where()),
                ManyFields.connections(source),
                ManyFields.pattern("source.databasePattern", source.databasePattern()),
                ManyFields.pattern("source.tablePattern", source.tablePattern()),
                ManyFields.discoveryInterval(source),
                sql("source.query", source.query()),
                null,
                null,
                null,
                null,
                null,
                ManyFields.excludedTables(source),
                Boolean.TRUE.equals(source.includeViews()) ? true : null,
                ColumnFields.names("source.excludeColumns", source.excludeColumns()),
                ColumnFields.masks(source.masks()));
        if (definition.query() != null) {
            checkQuery(definition);
        }
        Starts.requirePossible("source.startFrom", definition.startFrom(), definition.planMode());
        return definition;
    }

    private static void checkQuery(SourceDefinition source) {
        if (source.table() != null) {
            throw Problem.invalid(
                    "source.query",
                    "source.query is read in place of a table, and source.table is given too.",
                    "Leave one of them out.");
        }
        if (source.many()) {
            throw Problem.invalid(
                    "source.query",
                    "A query is read from one connection, and selects no tables by a pattern.",
                    "Register one sync for each query.");
        }
        if (source.key() == null && source.planMode() != Mode.COMPARE) {
            throw Problem.invalid(
                    "source.key",
                    "A query has no key of its own.",
                    "Name the columns that identify a row in source.key.");
        }
        if (source.offsetColumn() == null && source.planMode() == Mode.INCREMENTAL) {
            throw Problem.invalid(
                    "source.offsetColumn",
                    "A query's offset column is not chosen for you.",
                    "Name it in source.offsetColumn, or use source.mode compare.");
        }
    }

    private static @Nullable String sql(String field, @Nullable String given) {
        return given == null ? null : Fields.optional(field, Fields.atMost(field, given, LONGEST_SQL));
    }

    private static String unit(String given) {
        return switch (given.strip().toLowerCase(Locale.ROOT)) {
            case "s" -> SECONDS;
            case "ms", "millis" -> "milliseconds";
            default -> Fields.choice("source.offsetUnit", given, List.of(SECONDS, "milliseconds"));
        };
    }

    static String zone(String field, String given) {
        String id = ZoneId.getAvailableZoneIds().stream()
                .filter(given::equalsIgnoreCase)
                .findFirst()
                // MySQL writes +8:00, which Java does not take.
                .orElseGet(() -> given.toUpperCase(Locale.ROOT).replaceFirst("([+-])(\\d:)", "$10$2"));
        try {
            return ZoneId.of(id).getId();
        } catch (DateTimeException unknown) {
            throw Problem.invalid(
                    field,
                    "%s is no time zone, or is short for several.".formatted(Fields.shown(given)),
                    "Give a region, such as America/Chicago, or an offset, such as +08:00.");
        }
    }

    static @Nullable List<String> columns(String field, @Nullable List<@Nullable String> given) {
        if (given == null) {
            return null;
        }
        if (given.isEmpty()) {
            throw Problem.invalid(field, field + " is empty.", "Name at least one, or leave it out.");
        }
        return given.stream().map(name -> Fields.required(field, name)).toList();
    }
}

package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.web.Names;
import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.Origin;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.plan.TableSet;
import dev.tidemark.core.plan.TargetTable;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.TableName;
import dev.tidemark.core.target.TargetCheck;
import dev.tidemark.core.target.Targets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One of many tables as its source shows it, before the target has been asked. */
record Candidate(TablePlan table, long rows, List<Warning> warnings) {

    /** @param source the definition of this table alone */
    static Candidate read(
            Connection connection, Definition sync, SourceDefinition source, TableName name, long generation)
            throws SQLException {
        TableReading reading = TableReading.of(new SourceInspection(connection, name.database()), sync.reading(source));
        TablePlan table = reading.table().as(name, generation);
        SourceDefinition all = sync.source();
        if (!sync.target().separates(all)) {
            // Shards come and go, so the copy is one of whatever is selected.
            String servers =
                    all.connectionNames().stream().map(Names::lookup).sorted().collect(joining(","));
            String databases = requireNonNullElse(all.databasePattern(), "");
            table = table.into(
                    table.target().copying(servers, databases, all.tablePattern(), all.table(), all.where()));
        }
        if (table.target().withOrigin()) {
            checkOrigin(table);
        }
        return new Candidate(table, reading.rows(), reading.warnings());
    }

    TableSet.Notes notes(TargetCheck target) {
        return new TableSet.Notes(
                rows,
                target.targetTypes(),
                Stream.concat(warnings.stream(), target.warnings().stream()).toList());
    }

    /**
     * Refuses a table that the sync itself writes to, which it would copy again and again.
     *
     * @param written whether a target table of the sync has that name
     */
    void checkNoTarget(Connections connections, Definition sync, Predicate<String> written) {
        TableName name = table.source();
        Endpoint target = connections.endpoint(sync.target().connection());
        if (sync.target().feed() == null
                && DatabaseUrl.parse(target.url()).database().equalsIgnoreCase(name.database())
                && (table.target().table().equalsIgnoreCase(name.table()) || written.test(name.table()))) {
            Targets.of(target)
                    .checkApartFrom(
                            connections.endpoint(Sources.connectionOf(name)),
                            table.into(new TargetTable(null, name.table())));
        }
    }

    static Refusal about(TableName name, Refusal refusal) {
        return new Refusal(refusal.field(), name + ": " + refusal.getMessage(), refusal.mend());
    }

    static String why(TableName name, Refusal refusal) {
        return "%s: %s %s".formatted(name, refusal.getMessage(), refusal.mend());
    }

    private static void checkOrigin(TablePlan table) {
        String field = "target.originColumns";
        if (table.key().isEmpty()) {
            throw new Refusal(field, "The table has no key for the origin to be added to.", "Name one in source.key.");
        }
        for (Column origin : Origin.COLUMNS) {
            if (Stream.concat(table.columns().stream().map(Column::name), table.target().timeColumns().stream())
                    .anyMatch(origin.name()::equalsIgnoreCase)) {
                throw new Refusal(
                        field,
                        "There is a column %s already.".formatted(origin.name()),
                        "Leave it out with source.columns.");
            }
        }
    }
}

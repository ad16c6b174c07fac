package dev.tidemark.control.sync;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.connection.SourceSession;
import dev.tidemark.control.run.JobStarting;
import dev.tidemark.control.run.Runs;
import dev.tidemark.control.sync.TableChecker.Checked;
import dev.tidemark.core.discovery.SchemaDiscovery;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.Comparing.LeftOut;
import dev.tidemark.core.plan.KeyChoice;
import dev.tidemark.core.plan.OffsetColumn;
import dev.tidemark.core.plan.SchemaChange;
import dev.tidemark.core.plan.SourceMark;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.TableSchema;
import dev.tidemark.core.source.SourceMarks;
import dev.tidemark.core.source.SourceQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Plans a sync again when its table was altered or its server replaced. A job that notices either ends, for this. */
@Component
class SourceChanges {
    private static final String REFUSED = "SCHEMA_CHANGE_REFUSED";

    private record Found(SourceMark mark, TableSchema schema) {}

    private final Syncs syncs;
    private final Turns turns;
    private final SyncWriter writer;
    private final TableChecker checker;
    private final Runs runs;
    private final Connections connections;

    SourceChanges(
            Syncs syncs, Turns turns, SyncWriter writer, TableChecker checker, Runs runs, Connections connections) {
        this.syncs = syncs;
        this.turns = turns;
        this.writer = writer;
        this.checker = checker;
        this.runs = runs;
        this.connections = connections;
    }

    @EventListener
    void follow(JobStarting starting) {
        if (syncs.find(starting.syncId())
                .map(sync -> sync.registration().chosen().source())
                .filter(source -> !source.many() && !source.readsTopics())
                .isPresent()) {
            turns.alone(starting.syncId(), sync -> {
                TablePlan table = runs.plan(sync.id()).tables().get(0);
                return changedSource(sync.registration().chosen(), table)
                        .map(found -> follow(sync, table, found))
                        .orElse(sync);
            });
        }
    }

    private Optional<Found> changedSource(Definition chosen, TablePlan table) {
        try {
            return SourceSession.run(
                    "source.connection",
                    connections.endpoint(chosen.source().firstConnection()),
                    (connection, database) -> {
                        SourceMark mark = SourceMarks.read(connection, table.source(), table.selection())
                                .orElse(null);
                        return mark == null || mark.equals(table.mark())
                                ? Optional.empty()
                                : describe(connection, table).map(schema -> new Found(mark, schema));
                    });
        } catch (Refusal unreadable) {
            // The job meets the same fault, and knows whether it passes.
            return Optional.empty();
        }
    }

    private static Optional<TableSchema> describe(Connection connection, TablePlan table) throws SQLException {
        String query = table.selection().query();
        String database = table.source().database();
        return query == null
                ? SchemaDiscovery.describeExactly(
                        connection, database, table.source().table())
                : Optional.of(SourceQuery.describe(connection, database, query));
    }

    private StoredSync follow(StoredSync sync, TablePlan old, Found found) {
        Registration before = sync.registration();
        SchemaChange change = SchemaChange.between(old, found.schema());
        change.requireKeyAndOffset();
        requireEnforcedKey(before.warnings(), old, found.schema());
        if (!change.isEmpty() && before.chosen().tuning().care().stopsOnSchemaChange()) {
            throw lasting(
                    "The source's schema has changed: %s.".formatted(change.describe()),
                    "Undo the change and resume, or set onSchemaChange to follow.");
        }
        Checked checked = reshapedAndChecked(before.chosen(), found.schema(), change);
        if (!found.mark().equals(checked.table().mark())) {
            throw new FaultException(
                    new Fault(SourceMarks.CHANGED, "The source is still changing.", "None is needed.", false), null);
        }
        SourceMark planMark = old.mark();
        boolean otherServer =
                planMark != null && !planMark.server().equals(found.mark().server());
        boolean reload = otherServer
                || change.needsReload()
                || kindOf(old) != kindOf(checked.table())
                || !old.selection().isComputedLike(checked.table().selection());
        // Rows that the user left out with startFrom stay out.
        boolean fromStart = !reload || !before.chosen().source().startFrom().equals(Starts.EARLIEST);
        String start = fromStart ? old.start() : null;
        Registration after =
                checked.registration().askedAs(before.asked()).startingAfter(fromStart ? before.startedAfter() : null);
        TablePlan table = start == null ? checked.table() : checked.table().startingAt(start);
        List<LeftOut> leftOut = fromStart ? runs.plan(sync.id()).comparing().leftOut() : List.of();
        return writer.save(
                sync,
                new Planned(
                        after,
                        after.chosen().plan(List.of(table), leftOut),
                        reload,
                        news(change, otherServer, reload)));
    }

    private Checked reshapedAndChecked(Definition chosen, TableSchema schema, SchemaChange change) {
        try {
            if (!change.isEmpty()) {
                Destinations.of(connections, chosen).reshape(change.before().withColumns(schema), change);
            }
            return checker.check(chosen);
        } catch (Refusal refusal) {
            // A database that does not answer is no verdict on the change.
            boolean lasting = !refusal.field().endsWith(".connection");
            String what = change.isEmpty() ? "" : " (" + change.describe() + ")";
            throw new FaultException(
                    new Fault(
                            lasting ? REFUSED : SourceMarks.CHANGED,
                            "The sync cannot follow a change of its source%s. %s".formatted(what, refusal.getMessage()),
                            refusal.mend() + (lasting ? " Then resume the sync." : ""),
                            lasting),
                    null);
        }
    }

    private static List<News> news(SchemaChange change, boolean otherServer, boolean reload) {
        String outcome = reload ? " Its rows are read again." : "";
        List<News> news = new ArrayList<>();
        if (otherServer) {
            news.add(new News(
                    "SOURCE_SERVER_CHANGED",
                    "Another server answers at the source's address, and may have been behind the old one." + outcome));
        }
        if (!change.isEmpty()) {
            news.add(new News(
                    "SCHEMA_CHANGED",
                    "The target has followed the source: %s.%s".formatted(change.describe(), outcome)));
        }
        return news;
    }

    static void requireEnforcedKey(List<Warning> before, TablePlan table, TableSchema now) {
        boolean wasEnforced =
                before.stream().noneMatch(warning -> warning.code().equals("KEY_NOT_ENFORCED"));
        if (wasEnforced
                && !table.key().isEmpty()
                && !KeyChoice.isEnforced(now, table.withColumns(now).key())) {
            throw lasting(
                    "The source no longer keeps the key (%s) unique.".formatted(String.join(", ", table.key())),
                    "Bring the index back and resume, or name another key with PATCH /syncs/{id}?reload=true.");
        }
    }

    static OffsetColumn.@Nullable Kind kindOf(TablePlan table) {
        return table.offset() == null ? null : table.offset().kind();
    }

    private static FaultException lasting(String message, String mend) {
        return new FaultException(new Fault(REFUSED, message, mend, true), null);
    }
}

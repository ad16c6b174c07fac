package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNull;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.sync.ManyChecker.Checked;
import dev.tidemark.control.sync.Preview.TablePreview;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.plan.TablePlan;
import java.util.List;
import java.util.function.BiConsumer;
import org.springframework.stereotype.Service;

/** Plans a sync that selects its tables by a pattern, or reads several servers. */
@Service
class ManyPlanner implements Planner {
    private final ManyChecker checker;
    private final Connections connections;

    ManyPlanner(ManyChecker checker, Connections connections) {
        this.checker = checker;
        this.connections = connections;
    }

    @Override
    public Planned begin(Definition asked) {
        Checked checked = checker.checkFromItsStart(asked);
        return Planned.beginning(checked.registration(), checked.plan());
    }

    @Override
    public Planned beginAgain(Current sync, Definition asked) {
        return succeeding(sync, checker.checkFromItsStart(asked), asked);
    }

    @Override
    public Planned change(Current sync, Definition asked) {
        Checked checked = checker.check(asked);
        Definition chosen = checked.registration().chosen();
        PositionRule.requireKept(sync.registration().chosen(), chosen);
        Roster roster = new Roster(sync.plan());
        List<News> dropped = roster.keepThoseOf(checked.roster()).stream()
                .map(table -> new News(
                        "TABLE_DROPPED",
                        "%s is no longer selected. Its rows stay in the target.".formatted(table.source())))
                .toList();
        for (TablePlan old : roster.tables()) {
            TablePlan found = checked.roster().table(old.source());
            if (found != null) {
                roster.put(PositionRule.refreshed(old, found), checked.roster().notes(found));
            }
        }
        return Planned.goingOn(checked.registration().warning(roster.warnings()), roster.plan(chosen))
                .telling(dropped);
    }

    @Override
    public Planned move(Current sync, String start) {
        Registration before = sync.registration();
        if (start.equals(Starts.EARLIEST)) {
            return succeeding(sync, checker.check(before.chosen()), before.asked());
        }
        Starts.requirePossible("offset", start, before.chosen().source().planMode());
        if (!start.equals(Starts.LATEST)) {
            throw Problem.invalid(
                    "offset", "Each of this sync's tables has offsets of its own.", "Give earliest or latest.");
        }
        Roster roster = new Roster(sync.plan());
        checker.start(roster, before.chosen(), start);
        return Planned.beginning(before, roster.plan(before.chosen()));
    }

    @Override
    public Preview preview(Definition asked, BiConsumer<Definition, List<TablePlan>> check) {
        Checked checked = checker.checkFromItsStart(asked);
        Registration registration = checked.registration();
        Roster roster = checked.roster();
        check.accept(registration.chosen(), roster.tables());
        List<TablePreview> tables = roster.tables().stream()
                .limit(Preview.MOST_TABLES)
                .map(table -> TablePreview.of(
                        mapping(roster, table),
                        requireNonNull(checked.targets().get(table.target().table())),
                        SampleRows.read(connections.endpoint(Sources.connectionOf(table.source())), table)))
                .toList();
        return new Preview(registration.chosen().toRequest(), registration.warningsThatHold(), roster.size(), tables);
    }

    @Override
    public List<TableMapping> mappings(Current sync) {
        Roster roster = new Roster(sync.plan());
        return roster.tables().stream().map(table -> mapping(roster, table)).toList();
    }

    private static Planned succeeding(Current sync, Checked checked, Definition asked) {
        checked.roster().succeed(sync.plan());
        return Planned.beginning(checked.registration().askedAs(asked), checked.plan());
    }

    private static TableMapping mapping(Roster roster, TablePlan table) {
        return TableMapping.of(table, roster.notes(table).targetTypes());
    }
}

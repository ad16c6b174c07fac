package dev.tidemark.control.sync;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.connection.SourceSession;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.StartPositions;
import dev.tidemark.core.source.StartPositions.Start;
import dev.tidemark.core.target.Target;
import dev.tidemark.core.target.TargetCheck;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Service;

/** Checks a sync of one table against its databases, and makes the choices that it leaves open. It changes nothing. */
@Service
class TableChecker {
    private static final String START_FROM = "source.startFrom";

    private final Connections connections;

    TableChecker(Connections connections) {
        this.connections = connections;
    }

    record Checked(Registration registration, TablePlan table, TargetCheck target) {}

    /** The table begins with a load, whatever {@code source.startFrom} says. */
    Checked check(Definition given) {
        String sourceName =
                connections.resolve("source.connection", given.source().firstConnection());
        Definition asked = Destinations.fitted(connections, given);
        String targetName =
                connections.resolve("target.connection", asked.target().connection());
        Endpoint source = connections.endpoint(sourceName);
        TableReading reading = SourceSession.run(
                "source.connection",
                source,
                (connection, database) -> TableReading.of(new SourceInspection(connection, database), asked));
        TablePlan table = reading.table();

        Target target = Destinations.of(connections, asked);
        target.checkApartFrom(source, table);
        TargetCheck check = target.check(table);

        Definition chosen = asked.between(
                        SourceChoices.ofTable(asked.source(), sourceName, reading.mode(), table),
                        asked.target().chosen(targetName, table))
                .withPossibleIntervals();
        List<Warning> warnings = new ArrayList<>(reading.warnings());
        warnings.addAll(check.warnings());
        return new Checked(
                new Registration(given, chosen, warnings, check.targetTypes(), null, reading.rows()), table, check);
    }

    /** Also finds the position that {@code source.startFrom} means at this moment. */
    Checked checkFromItsStart(Definition asked) {
        Checked checked = check(asked);
        if (asked.source().startFrom().equals(Starts.EARLIEST)) {
            return checked;
        }
        Start start = start(
                START_FROM, asked.source().startFrom(), checked.registration().chosen(), checked.table());
        return new Checked(
                checked.registration().startingAfter(start.offset()),
                checked.table().startingAt(start.encoded()),
                checked.target());
    }

    /** The position for {@code latest} or an offset. {@code field} is the request's field that gave it. */
    Start start(String field, String written, Definition chosen, TablePlan table) {
        Endpoint source = connections.endpoint(chosen.source().firstConnection());
        // The survey is as patient as a job, so a table that is locked or gone has to be found out before it.
        SourceSession.run(
                "source.connection",
                source,
                (connection, database) -> new SourceInspection(connection, database).readable(chosen.source()));
        SyncPlan plan = chosen.plan(List.of(table), List.of());
        try (SourceLink link = new SourceLink(source, plan)) {
            if (written.equals(Starts.LATEST)) {
                return StartPositions.latest(link, plan, table);
            }
            return field.equals(START_FROM)
                    ? StartPositions.after(link, plan, table, written)
                    : StartPositions.movedTo(plan, table, written);
        } catch (Refusal unreadable) {
            throw new Refusal(field, String.valueOf(unreadable.getMessage()), unreadable.mend());
        }
    }
}

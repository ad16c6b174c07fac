package dev.tidemark.control.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.connection.SourceSession;
import dev.tidemark.core.compare.jdbc.OverlapSample;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.plan.ShardRules;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.plan.TableSet;
import dev.tidemark.core.schema.Column;
import dev.tidemark.core.schema.TableName;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceLinks;
import dev.tidemark.core.source.StartPositions;
import dev.tidemark.core.source.StartPositions.Start;
import dev.tidemark.core.target.Target;
import dev.tidemark.core.target.TargetCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.springframework.stereotype.Service;

/** Does for a sync of many tables what {@link TableChecker} does for one. It changes nothing. */
@Service
class ManyChecker {
    private final Connections connections;

    ManyChecker(Connections connections) {
        this.connections = connections;
    }

    /** @param targets by the name of the target table */
    record Checked(Registration registration, Roster roster, Map<String, TargetCheck> targets) {
        SyncPlan plan() {
            return roster.plan(registration.chosen());
        }
    }

    /** Every table begins with a load, whatever {@code source.startFrom} says. */
    Checked check(Definition given) {
        Definition asked = Destinations.fitted(connections, given);
        String field = asked.source().connections() == null ? "source.connection" : "source.connections";
        List<String> sources = asked.source().connectionNames().stream()
                .map(name -> connections.resolve(field, name))
                .toList();
        String targetName =
                connections.resolve("target.connection", asked.target().connection());
        Roster roster = new Roster();
        List<TableName> unreadable = new ArrayList<>();
        List<Candidate> candidates = candidates(field, asked, sources, roster, unreadable::add);
        Map<String, TargetCheck> targets = admit(candidates, asked, roster);
        unreadable.forEach(name -> roster.spareRowsIn(asked.target().tableFor(name, asked.deletes())));
        long rows = candidates.stream().mapToLong(Candidate::rows).sum();
        Definition chosen = asked.between(
                        SourceChoices.ofMany(asked.source(), sources),
                        asked.target().chosen(targetName, candidates.get(0).table()))
                .withPossibleIntervals();
        if (!asked.target().originColumns()) {
            try (SourceLinks links = links(roster.plan(chosen))) {
                roster.byTarget().stream()
                        .filter(shards -> shards.size() > 1)
                        .forEach(shards -> OverlapSample.requireNone(links, shards));
            }
        }
        return new Checked(new Registration(given, chosen, roster.warnings(), Map.of(), null, rows), roster, targets);
    }

    Checked checkFromItsStart(Definition asked) {
        Checked checked = check(asked);
        if (!asked.source().startFrom().equals(Starts.EARLIEST)) {
            start(
                    checked.roster(),
                    checked.registration().chosen(),
                    asked.source().startFrom());
        }
        return checked;
    }

    /** Lets each polled table begin anew, at {@code latest} or after an offset. */
    void start(Roster roster, Definition chosen, String written) {
        SyncPlan plan = roster.plan(chosen);
        try (SourceLinks links = links(plan)) {
            for (TablePlan table : plan.tables()) {
                if (table.offset() != null) {
                    SourceLink link = links.to(table.source());
                    Start start = written.equals(Starts.LATEST)
                            ? StartPositions.latest(link, plan, table)
                            : StartPositions.after(link, plan, table, written);
                    roster.put(table.startingAt(start.encoded()), roster.notes(table));
                }
            }
        }
    }

    /** A table that cannot be read is skipped. Any other objection is one to the definition. */
    private List<Candidate> candidates(
            String field, Definition asked, List<String> sources, Roster roster, Consumer<TableName> unreadable) {
        Map<String, List<TableName>> selected = select(field, asked.source(), sources);
        long generation = System.currentTimeMillis();
        List<Candidate> readable = new ArrayList<>();
        List<Refusal> refusals = new ArrayList<>();
        BiConsumer<TableName, Refusal> skip = (name, refusal) -> {
            roster.skip(name, Candidate.why(name, refusal));
            refusals.add(Candidate.about(name, refusal));
        };
        selected.forEach((source, names) ->
                SourceSession.run(field, connections.endpoint(source), (connection, database) -> {
                    for (TableName name : names) {
                        try {
                            readable.add(Candidate.read(
                                    connection, asked, SourceChoices.only(asked.source(), name), name, generation));
                        } catch (Refusal refusal) {
                            boolean keyless = refusal.field().equals("source.key")
                                    && asked.source().key() == null
                                    && asked.target().feed() != null;
                            if (!keyless && !refusal.field().equals("source.table")) {
                                throw Candidate.about(name, refusal);
                            }
                            skip.accept(name, refusal);
                            unreadable.accept(name);
                        }
                    }
                    return names;
                }));
        Set<String> written =
                readable.stream().map(one -> one.table().target().table()).collect(toSet());
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate candidate : readable) {
            try {
                candidate.checkNoTarget(connections, asked, written::contains);
                candidates.add(candidate);
            } catch (Refusal refusal) {
                skip.accept(candidate.table().source(), refusal);
            }
        }
        if (candidates.isEmpty()) {
            throw refusals.get(0);
        }
        return candidates;
    }

    private Map<String, List<TableName>> select(String field, SourceDefinition asked, List<String> sources) {
        Map<String, List<TableName>> selected = new LinkedHashMap<>();
        for (String source : sources) {
            selected.put(
                    source,
                    SourceSession.run(field, connections.endpoint(source), asked.tableSelection()::list).stream()
                            .map(name -> name.on(source))
                            .toList());
        }
        int count = selected.values().stream().mapToInt(List::size).sum();
        String pattern = asked.tablePattern() == null ? "source.table" : "source.tablePattern";
        if (count == 0) {
            throw new Refusal(
                    pattern,
                    "No table that the account can see matches %s%s."
                            .formatted(pattern, asked.databasePattern() == null ? "" : " and source.databasePattern"),
                    "A pattern is a regular expression that must match a whole name, in its letter case: orders_.* rather than orders_* or orders_%.");
        }
        if (count > TableSet.MOST_TABLES) {
            throw new Refusal(
                    pattern,
                    "%d tables are selected, and a sync holds %d.".formatted(count, TableSet.MOST_TABLES),
                    "Divide them among several syncs.");
        }
        return selected;
    }

    private Map<String, TargetCheck> admit(List<Candidate> candidates, Definition asked, Roster roster) {
        Map<String, List<Candidate>> byTarget = candidates.stream()
                .collect(groupingBy(one -> one.table().target().table(), LinkedHashMap::new, toList()));
        Map<String, TargetCheck> targets = new HashMap<>();
        try (Target.Session target = Destinations.of(connections, asked).session()) {
            byTarget.forEach((name, shards) -> {
                TablePlan widest =
                        ShardRules.widest(shards.stream().map(Candidate::table).toList());
                Map<List<Column>, TargetCheck> checks = new HashMap<>();
                for (Candidate shard : shards) {
                    TablePlan table = shard.table();
                    if (!table.equals(widest)) {
                        ShardRules.disagreement(table, widest).ifPresent(refusal -> {
                            throw refusal;
                        });
                    }
                    roster.put(
                            table,
                            shard.notes(checks.computeIfAbsent(table.columns(), first -> checkTarget(target, table))));
                }
                targets.put(name, requireNonNull(checks.get(widest.columns())));
            });
        }
        return targets;
    }

    private static TargetCheck checkTarget(Target.Session target, TablePlan table) {
        try {
            return target.check(table);
        } catch (Refusal refusal) {
            throw Candidate.about(table.source(), refusal);
        }
    }

    private SourceLinks links(SyncPlan plan) {
        return new SourceLinks(connections.sources(requireNonNull(plan.set()).connections()), plan);
    }
}

package dev.tidemark.control.sync.planning;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.connection.SourceSession;
import dev.tidemark.control.run.Work;
import dev.tidemark.control.sync.definition.ColumnFields;
import dev.tidemark.control.sync.definition.Definition;
import dev.tidemark.control.sync.definition.Overrides;
import dev.tidemark.control.sync.definition.SourceDefinition;
import dev.tidemark.control.sync.definition.Starts;
import dev.tidemark.core.connection.Capability;
import dev.tidemark.core.model.fault.Refusal;
import dev.tidemark.core.model.plan.ShardRules;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TableSet;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.planning.OverlapSample;
import dev.tidemark.core.planning.SourceInspection;
import dev.tidemark.core.planning.StartPositions;
import dev.tidemark.core.sink.Target;
import dev.tidemark.core.sink.TargetCheck;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceLinks;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Checks a sync's tables against its databases, and makes the choices that it leaves open. It changes nothing. */
@Service
class TableChecker {
    private static final String START_FROM = "source.startFrom";

    private final Connections connections;

    TableChecker(Connections connections) {
        this.connections = connections;
    }

    /**
     * What the sources alone say of a definition.
     *
     * @param selected all its tables, also those that were not read
     * @param roster knows only which tables are skipped
     */
    record Read(
            Definition chosen,
            List<TableName> selected,
            List<Candidate> candidates,
            Roster roster,
            List<TableName> unreadable) {
        List<TablePlan> tables() {
            return candidates.stream().map(Candidate::table).toList();
        }
    }

    /** @param targets by the name of the target table */
    record Checked(Definition chosen, Roster roster, Map<String, TargetCheck> targets) {}

    /** @param wanted the tables to read. Those that merge with one of them are read too. */
    Read read(Definition given, Predicate<TableName> wanted) {
        List<String> sources = given.source().connectionNames().stream()
                .map(name -> connections.resolve(fieldOf(given), name))
                .toList();
        Definition fitted = Destinations.fitted(connections, given);
        List<TableName> selected = select(fitted, sources);
        Definition asked = Overrides.matched(fitted, selected);
        Set<String> targets = selected.stream()
                .filter(wanted)
                .map(name -> asked.targetOf(name).name())
                .collect(toSet());
        Predicate<TableName> concerned =
                name -> targets.contains(asked.targetOf(name).name());
        var roster = new Roster();
        List<TableName> unreadable = new ArrayList<>();
        List<Candidate> candidates =
                readTables(asked, selected.stream().filter(concerned).toList(), roster, unreadable);
        Definition chosen = chosen(asked, sources, selected.get(0), candidates);
        ColumnFields.requireKnown(
                chosen,
                selected,
                candidates.stream().collect(toMap(one -> one.table().source(), Candidate::columns)),
                concerned);
        byTarget(candidates).values().forEach(shards -> requireAlike(asked, shards));
        return new Read(chosen, selected, candidates, roster, unreadable);
    }

    /** Every table begins with a load, whatever {@code source.startFrom} says. */
    Checked check(Definition given) {
        return check(read(given, name -> true));
    }

    Checked check(Read read) {
        Roster roster = read.roster();
        Definition chosen = read.chosen();
        Map<String, TargetCheck> targets = admit(read.candidates(), chosen, roster);
        read.unreadable().forEach(name -> roster.spareRowsIn(chosen.targetOf(name)));
        if (!chosen.target().originColumns()) {
            Work work = roster.planned(chosen, chosen).work();
            try (var links = new SourceLinks(work.sources(connections), work.plan())) {
                roster.byTarget().stream()
                        .filter(shards -> shards.size() > 1)
                        .forEach(shards -> OverlapSample.requireNone(links, shards));
            }
        }
        return new Checked(chosen, roster, targets);
    }

    /** Also finds the positions that {@code source.startFrom} means at this moment. */
    Checked checkFromItsStart(Definition asked) {
        Checked checked = check(asked);
        String from = asked.source().startFrom();
        if (!from.equals(Starts.EARLIEST)) {
            start(checked.roster(), checked.chosen(), START_FROM, from, table -> null);
        }
        return checked;
    }

    /**
     * Lets each polled table begin anew, at {@code latest} or after an offset.
     *
     * @param field the request's field that gave it
     * @param reached see {@link Roster#restart}
     */
    void start(
            Roster roster,
            Definition chosen,
            String field,
            String written,
            Function<TablePlan, @Nullable BigInteger> reached) {
        Work work = roster.planned(chosen, chosen).work();
        SyncPlan plan = work.plan();
        try (var links = new SourceLinks(work.sources(connections), plan)) {
            Function<TablePlan, StartPositions.Start> starts = table -> {
                SourceLink link = links.to(table.source());
                if (written.equals(Starts.LATEST)) {
                    return StartPositions.latest(link, plan, table);
                }
                return field.equals(START_FROM)
                        ? StartPositions.after(link, plan, table, written)
                        : StartPositions.movedTo(link, plan, table, written);
            };
            roster.restart(starts, reached);
        } catch (Refusal unreadable) {
            throw new Refusal(field, String.valueOf(unreadable.getMessage()), unreadable.mend());
        }
    }

    /** The table or query that a sync names, if it can be read. */
    TableName named(Definition sync) {
        SourceDefinition source = sync.source();
        return SourceSession.run(
                fieldOf(sync),
                connections.endpoint(source.firstConnection()),
                (connection, database) -> new SourceInspection(connection, database)
                        .readable(source.table(), source.query())
                        .name());
    }

    /** The definition of one table shows what was chosen for it. That of many leaves it to each. */
    private Definition chosen(Definition asked, List<String> sources, TableName first, List<Candidate> candidates) {
        String target = connections.resolve("target.connection", asked.target().connection());
        Definition own = first.sole() ? asked.forTable(first) : asked;
        SourceDefinition source = first.sole()
                ? asked.source()
                        .chosen(
                                sources.get(0),
                                candidates.get(0).mode(),
                                candidates.get(0).table())
                : asked.source().on(sources, asked.source().key());
        return asked.between(
                        source,
                        asked.target()
                                .chosen(
                                        target,
                                        first,
                                        own.deletes(),
                                        own.target().planNaming()))
                .withPossibleIntervals();
    }

    /** A table that cannot be read is skipped, unless none is left. Any other objection is one to the definition. */
    private List<Candidate> readTables(
            Definition asked, List<TableName> names, Roster roster, List<TableName> unreadable) {
        List<Candidate> readable = new ArrayList<>();
        List<Refusal> refusals = new ArrayList<>();
        BiConsumer<TableName, Refusal> skip = (name, refusal) -> {
            roster.skip(name, Candidate.why(name, refusal));
            refusals.add(Candidate.about(name, refusal));
        };
        names.stream()
                .collect(groupingBy(asked.source()::connectionOf, LinkedHashMap::new, toList()))
                .forEach((source, own) ->
                        SourceSession.run(fieldOf(asked), connections.endpoint(source), (connection, database) -> {
                            for (TableName name : own) {
                                try {
                                    readable.add(Candidate.read(connections, connection, asked, name, null));
                                } catch (Refusal refusal) {
                                    boolean keyless = refusal.field().equals("source.key")
                                            && asked.forTable(name).source().key() == null
                                            && !connections.can(asked.target().connection(), Capability.KEYLESS_ROWS);
                                    if (!keyless && !refusal.field().equals("source.table")) {
                                        throw Candidate.about(name, refusal);
                                    }
                                    skip.accept(name, refusal);
                                    unreadable.add(name);
                                }
                            }
                            return own;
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
        if (candidates.isEmpty() && !refusals.isEmpty()) {
            throw refusals.get(0);
        }
        return candidates;
    }

    private List<TableName> select(Definition sync, List<String> sources) {
        if (!sync.source().many()) {
            return List.of(named(sync));
        }
        List<TableName> selected = sources.stream()
                .flatMap(source ->
                        SourceSession.run(fieldOf(sync), connections.endpoint(source), sync.tableSelection()::list)
                                .stream()
                                .map(name -> name.on(source)))
                .toList();
        SourceDefinition asked = sync.source();
        String pattern = asked.tablePattern() == null ? "source.table" : "source.tablePattern";
        if (selected.isEmpty()) {
            throw new Refusal(
                    pattern,
                    "No table that the account can see matches %s%s%s."
                            .formatted(
                                    pattern,
                                    asked.databasePattern() == null ? "" : " and source.databasePattern",
                                    asked.excludeTables() == null ? "" : ", apart from those excluded"),
                    "A pattern is a regular expression that must match a whole name, in its letter case: orders_.* rather than orders_* or orders_%.");
        }
        if (selected.size() > TableSet.MOST_TABLES) {
            throw new Refusal(
                    pattern,
                    "%d tables are selected, and a sync holds %d.".formatted(selected.size(), TableSet.MOST_TABLES),
                    "Divide them among several syncs.");
        }
        return selected;
    }

    private static void requireAlike(Definition sync, List<Candidate> shards) {
        TablePlan widest = widest(shards);
        for (Candidate shard : shards) {
            if (!shard.table().equals(widest)) {
                shard.requireMayMerge(sync, widest);
                ShardRules.disagreement(shard.table(), widest).ifPresent(refusal -> {
                    throw refusal;
                });
            }
        }
    }

    private Map<String, TargetCheck> admit(List<Candidate> candidates, Definition chosen, Roster roster) {
        Map<String, TargetCheck> targets = new HashMap<>();
        Target destination = Destinations.of(connections, chosen);
        if (!chosen.source().many()) {
            destination.checkApartFrom(
                    connections.endpoint(chosen.source().firstConnection()),
                    candidates.get(0).table());
        }
        try (Target.Session target = destination.session()) {
            byTarget(candidates).forEach((name, shards) -> {
                Map<List<Column>, TargetCheck> checks = new HashMap<>();
                for (Candidate shard : shards) {
                    TablePlan table = shard.table();
                    roster.put(
                            table,
                            shard.notes(checks.computeIfAbsent(
                                    table.columns(), first -> Destinations.check(target, table))));
                }
                targets.put(name, requireNonNull(checks.get(widest(shards).columns())));
            });
        }
        return targets;
    }

    private static Map<String, List<Candidate>> byTarget(List<Candidate> candidates) {
        return candidates.stream()
                .collect(groupingBy(one -> one.table().target().name(), LinkedHashMap::new, toList()));
    }

    private static TablePlan widest(List<Candidate> shards) {
        return ShardRules.widest(shards.stream().map(Candidate::table).toList());
    }

    private static String fieldOf(Definition sync) {
        return sync.source().connections() == null ? "source.connection" : "source.connections";
    }
}

package dev.tidemark.control.sync.ownership;

import static java.util.stream.Collectors.groupingBy;

import dev.tidemark.control.connection.Connections;
import dev.tidemark.control.run.Advice;
import dev.tidemark.control.run.NoSuchRun;
import dev.tidemark.control.run.Runs;
import dev.tidemark.control.sync.definition.Definition;
import dev.tidemark.control.sync.definition.TargetDefinition;
import dev.tidemark.control.sync.planning.Destinations;
import dev.tidemark.control.sync.store.Current;
import dev.tidemark.control.sync.store.StoredSync;
import dev.tidemark.control.sync.store.SyncStore;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.fault.Refusal;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.plan.Deletes;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.plan.TargetTable;
import dev.tidemark.core.sink.Target;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Finds the syncs that write to one table or folder, under whatever connections. */
@Component
class TargetOwners {
    private static final Logger LOG = LoggerFactory.getLogger(TargetOwners.class);

    /** @param tables those of its tables that matter to the question */
    private record Writer(String id, Definition sync, List<TablePlan> tables) {}

    /** Two tables of two syncs that have one target. */
    private record Meeting(TablePlan own, TablePlan theirs) {
        /** With origin columns, a sync removes only the rows of its own tables. */
        boolean losesRows() {
            boolean apart = own.target().withOrigin()
                    && theirs.target().withOrigin()
                    && !own.source().equals(theirs.source());
            return !apart
                    && (own.target().deletes() != Deletes.IGNORE
                            || theirs.target().deletes() != Deletes.IGNORE);
        }
    }

    private final SyncStore store;
    private final Runs runs;
    private final Connections connections;
    private final Advice advice;

    TargetOwners(SyncStore store, Runs runs, Connections connections, Advice advice) {
        this.store = store;
        this.runs = runs;
        this.connections = connections;
        this.advice = advice;
    }

    /** @param before null for a new sync. One that shares a table already may go on as it does. */
    void requireFree(@Nullable Current before, Definition chosen, List<TablePlan> tables) {
        var claimant = new Writer(before == null ? "" : before.id(), chosen, tables);
        for (Writer other : writers()) {
            for (Meeting meeting : meetings(claimant, other)) {
                Optional<TargetTable> earlier = earlierTarget(before, chosen, meeting.own());
                String taken = "Sync %s writes to %s"
                        .formatted(other.sync().name(), meeting.theirs().target());
                if (earlier.isEmpty() && !chosen.target().shared()) {
                    throw Problem.conflict(
                            chosen.target().path() == null ? "target.table" : "target.path",
                            taken + " already.",
                            "Name another target, or delete that sync. To merge the two on purpose, set target.shared to true.");
                }
                if (meeting.losesRows()
                        && earlier.filter(old -> EnumSet.of(old.deletes(), Deletes.IGNORE)
                                        .contains(meeting.own().target().deletes()))
                                .isEmpty()) {
                    throw Problem.conflict(
                            "deletes",
                            taken + " too, and one of the two would remove the other's rows.",
                            "Set deletes to ignore in both, or give both target.originColumns and different sources.");
                }
            }
        }
    }

    /** Syncs that were stored before owners were checked may share a target, and so may those of a changed connection. */
    @Scheduled(initialDelayString = "2s", fixedDelayString = "30s")
    void warnOfSharedTargets() {
        try {
            List<Writer> all = writers();
            all.forEach(one -> advice.give(
                    one.id(),
                    "owners",
                    all.stream()
                            .flatMap(other -> warningOf(one, other).stream())
                            .toList()));
        } catch (RuntimeException failed) {
            // A sync has just gone, or its own state tells of the same cause.
            LOG.debug("Could not look for shared targets", failed);
        }
    }

    private Optional<Warning> warningOf(Writer one, Writer other) {
        boolean onPurpose =
                one.sync().target().shared() || other.sync().target().shared();
        return meetings(one, other).stream()
                .filter(meeting -> !onPurpose || meeting.losesRows())
                .findFirst()
                .map(meeting -> new Warning(
                        "TARGET_SHARED",
                        "Sync %s writes to %s too%s. Give one of them another target, or set deletes to ignore in both and target.shared to true."
                                .formatted(
                                        other.sync().name(),
                                        meeting.own().target(),
                                        meeting.losesRows() ? ", and one removes the other's rows" : "")));
    }

    private static Optional<TargetTable> earlierTarget(@Nullable Current before, Definition chosen, TablePlan table) {
        return Stream.ofNullable(before)
                .flatMap(sync -> sync.tablesInTargetOf(chosen).stream())
                .map(TablePlan::target)
                .filter(target -> target.toString().equals(table.target().toString()))
                .findFirst();
    }

    private List<Writer> writers() {
        List<Writer> writers = new ArrayList<>();
        for (StoredSync sync : store.all()) {
            try {
                writers.add(new Writer(
                        sync.id(), sync.chosen(), runs.plan(sync.id()).tables()));
            } catch (NoSuchRun deleted) {
                // It went after the listing.
            }
        }
        return writers;
    }

    /** A topic has no owner: its records say where they came from. */
    private List<Meeting> meetings(Writer one, Writer other) {
        TargetDefinition own = one.sync().target();
        TargetDefinition theirs = other.sync().target();
        if (one.id().equals(other.id())
                || own.topic() != null
                || theirs.topic() != null
                || (own.path() == null) != (theirs.path() == null)) {
            return List.of();
        }
        return own.path() == null ? inTables(one, other) : inFolders(one, other);
    }

    /** A reader of a folder sees the folders in it too. */
    private List<Meeting> inFolders(Writer one, Writer other) {
        NavigableMap<String, TablePlan> theirs = folders(other);
        List<Meeting> meetings = new ArrayList<>();
        folders(one)
                .forEach((folder, table) -> Stream.of(theirs.floorEntry(folder), theirs.ceilingEntry(folder))
                        .filter(near -> near != null
                                && (folder.startsWith(near.getKey())
                                        || near.getKey().startsWith(folder)))
                        .findFirst()
                        .ifPresent(near -> meetings.add(new Meeting(table, near.getValue()))));
        return meetings;
    }

    private NavigableMap<String, TablePlan> folders(Writer writer) {
        NavigableMap<String, TablePlan> folders = new TreeMap<>();
        try (Target.Session target = Destinations.of(connections, writer.sync()).session()) {
            for (TablePlan table : writer.tables()) {
                try {
                    folders.put(target.addressOf(table.target()), table);
                } catch (Refusal unfit) {
                    // Nothing is written there, and the fault is that sync's alone.
                }
            }
        }
        return folders;
    }

    /** Only the servers can tell whether two addresses are one, so they are asked about tables whose names are alike. */
    private List<Meeting> inTables(Writer one, Writer other) {
        Map<String, List<TablePlan>> theirs = other.tables().stream().collect(groupingBy(TargetOwners::plainName));
        List<Meeting> alike = one.tables().stream()
                .flatMap(table -> theirs.getOrDefault(plainName(table), List.of()).stream()
                        .map(twin -> new Meeting(table, twin)))
                .toList();
        if (alike.isEmpty()) {
            return alike;
        }
        // In some engines a schema is another database.
        boolean mayMeet = databaseOf(one).equalsIgnoreCase(databaseOf(other))
                || alike.stream()
                        .anyMatch(pair -> pair.own().target().schema() != null
                                || pair.theirs().target().schema() != null);
        if (!mayMeet) {
            return List.of();
        }
        try (Target.Session ownSide = Destinations.of(connections, one.sync()).session();
                Target.Session theirSide =
                        Destinations.of(connections, other.sync()).session()) {
            Map<TargetTable, String> ownAddresses = new HashMap<>();
            Map<TargetTable, String> theirAddresses = new HashMap<>();
            return alike.stream()
                    .filter(pair -> ownAddresses
                            .computeIfAbsent(pair.own().target(), ownSide::addressOf)
                            .equals(theirAddresses.computeIfAbsent(pair.theirs().target(), theirSide::addressOf)))
                    .toList();
        } catch (Refusal | FaultException unanswered) {
            return alike.stream()
                    .filter(pair -> urlOf(one).equals(urlOf(other))
                            && pair.own()
                                    .target()
                                    .toString()
                                    .equals(pair.theirs().target().toString()))
                    .toList();
        }
    }

    private String databaseOf(Writer writer) {
        return DatabaseUrl.parse(urlOf(writer)).database();
    }

    private String urlOf(Writer writer) {
        return connections.url(writer.sync().target().connection());
    }

    private static String plainName(TablePlan table) {
        return table.target().table().toLowerCase(Locale.ROOT);
    }
}

package dev.tidemark.core.replication.tail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.offset.Counter;
import dev.tidemark.core.model.offset.Epoch;
import dev.tidemark.core.replication.load.HeadStart;
import dev.tidemark.core.replication.tail.SimulatedTable.Row;
import dev.tidemark.core.replication.tail.SimulatedWriters.Offsets;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A start, a load and a tail with checkpoints and crashes, against random writers. */
final class Simulation {
    private static final class Crash extends RuntimeException {}

    private final Random random;
    private final SimulatedTable table;
    private final SimulatedWriters writers;
    private final TailSettings settings;
    private final SettlingRules rules;
    private final Map<Integer, Integer> target = new HashMap<>();
    private final boolean exactlyOnce;
    private Map<Integer, Integer> targetAtCheckpoint = Map.of();
    private final Map<Integer, Integer> committedDuringLoad = new HashMap<>();
    private List<Row> leftToComparison = List.of();
    private TailPosition emitted;
    private String checkpoint;
    private boolean busy = true;
    private int rowsSent;
    private Predicate<HeadStart> headStartCounts;
    private boolean withFirstPage;
    private boolean checksFirstPage;

    Simulation(long seed, Offsets offsets, Function<TailSettings, SettlingRules> rules) {
        this(seed, offsets, rules, false);
    }

    /** @param exactlyOnce whether a repeat shows in the target, and a crash takes back what came after the checkpoint */
    Simulation(long seed, Offsets offsets, Function<TailSettings, SettlingRules> rules, boolean exactlyOnce) {
        this.exactlyOnce = exactlyOnce;
        this.random = new Random(seed);
        this.table = new SimulatedTable(3 + random.nextInt(20));
        this.writers = new SimulatedWriters(table, offsets, random);
        this.settings = settings(
                offsets,
                new TailSettings.Limits(
                        random.nextBoolean() || exactlyOnce ? 1000 : 8,
                        random.nextBoolean() ? 100 : 5,
                        random.nextBoolean() ? 20 : 2000));
        this.rules = rules.apply(settings);
    }

    static TailSettings settings(Offsets offsets, TailSettings.Limits limits) {
        boolean ids = offsets == Offsets.IDS;
        Duration tick = Duration.ofMillis(offsets == Offsets.FINE_STAMPS ? 1 : 1000);
        return new TailSettings(
                ids || offsets == Offsets.BATCH_NUMBERS ? new Counter() : new Epoch(tick),
                ids,
                ids,
                !ids,
                true,
                SimulatedWriters.SETTLE_TIME,
                Duration.ofMillis(300),
                limits);
    }

    Simulation filtered() {
        table.filtered = true;
        return this;
    }

    /** Has the load begin beside the survey. */
    Simulation withHeadStart(Predicate<HeadStart> counts) {
        headStartCounts = counts;
        return this;
    }

    /** Has the lowest keys loaded before the survey, and never again. */
    Simulation withFirstPage(boolean checked) {
        withFirstPage = true;
        checksFirstPage = checked;
        return this;
    }

    void play() {
        pass(random.nextInt(600));
        table.otherSessions = () -> pass(random.nextInt(3) == 0 ? 1 : 0);
        load();
        Tail tail = restore();
        for (int round = 0; round < 150; round++) {
            try {
                round(tail);
            } catch (Crash crash) {
                pass(random.nextInt(100));
                tail = restore();
            }
        }
        busy = false;
        while (!writers.areIdle()) {
            round(tail);
        }
        for (int round = 0; round < 120; round++) {
            round(tail);
        }
        leftToComparison.stream()
                .filter(row -> row.equals(table.committed.get(row.key())))
                .forEach(row -> target.put(row.key(), row.version()));
        // Removing the rows that have stopped matching is not the tail's work.
        target.keySet().removeIf(key -> !table.matches(table.committed.get(key)));
        assertThat(target)
                .as("every committed row has arrived")
                .isEqualTo(table.committed.values().stream()
                        .filter(table::matches)
                        .collect(Collectors.toMap(Row::key, Row::version)));
        rowsSent = 0;
        for (int round = 0; round < 20; round++) {
            round(tail);
        }
        assertThat(rowsSent).as("rows that idle polls sent").isZero();
        assertThat(LateRows.behind(emitted, table, settings).rows()).as("lag").isZero();
    }

    TailPosition position() {
        return emitted;
    }

    private void load() {
        Map<Integer, Row> before = Map.copyOf(table.committed);
        TailPosition start = withFirstPage && random.nextBoolean() ? null : findStart();
        int pageUpTo = withFirstPage ? 1 + random.nextInt(table.committed.size() + 10) : 0;
        FirstPage page = null;
        Runnable latePage = () -> {};
        if (withFirstPage) {
            var listed = FirstPage.list(table, settings, new Key(SimulatedTable.bytes(pageUpTo)), start);
            page = listed.page();
            BigInteger bound = start == null ? listed.highestOffset() : start.offset();
            // A reader may get to the page only when the survey has ended.
            if (random.nextInt(4) == 0) {
                latePage = () -> load(0, pageUpTo, bound, before);
            } else {
                load(0, pageUpTo, bound, before);
            }
            pass(random.nextInt(100));
        }
        var survey = new Survey(table, settings, start == null ? findStart() : start);
        int loadedUpTo = headStartCounts == null ? pageUpTo : loadBeside(survey);
        while (!survey.isDone()) {
            survey.step();
        }
        emitted = exactlyOnce ? TailStart.withHashes(survey.position(), table, settings) : survey.position();
        // An open row that found no room could roll back to below all watched ranges, which is left to the comparison.
        if (emitted.openRows().size() == settings.limits().openRows()) {
            writers.keepSavepointsOf(emitted.openRows());
        }
        leftToComparison = table.uncommitted.values().stream()
                .filter(this::isHiddenFromSurvey)
                .toList();
        emitted = checksFirstPage ? page.addTo(emitted, table, settings) : emitted;
        checkpoint = PositionFormat.toText(emitted);
        latePage.run();
        load(loadedUpTo, Integer.MAX_VALUE, emitted.offset(), before);
        targetAtCheckpoint = Map.copyOf(target);
    }

    private TailPosition findStart() {
        return new TailStart(table, settings, table).beforeLoad(exactlyOnce);
    }

    private void load(int after, int upTo, BigInteger tailOffset, Map<Integer, Row> before) {
        for (int key : keysAbove(after).stream().filter(key -> key <= upTo).toList()) {
            pass(random.nextInt(3));
            Row row = table.committed.get(key);
            if (table.matches(row) && !Range.above(tailOffset).contains(row.offset())) {
                target.put(key, row.version());
                if (!row.equals(before.get(key))) {
                    committedDuringLoad.put(key, row.version());
                }
            }
        }
    }

    /** A limit of every start, which the manual states: the offset's index cannot show an old open update that has kept its stamp. */
    private boolean isHiddenFromSurvey(Row open) {
        Row committed = table.committed.get(open.key());
        return committed != null
                && open.offset() != null
                && open.offset().equals(committed.offset())
                && emitted.ranges().stream()
                        .noneMatch(watched -> watched.range().contains(open.offset()));
    }

    /** Gives the key up to which the load is done. */
    private int loadBeside(Survey survey) {
        // Transactions stay open, but a table in which new ones begin is seldom quiet.
        busy = random.nextBoolean();
        var headStart = new HeadStart(() -> table.hints().settledToken(SimulatedTable.NAME));
        Range forTail = Range.above(survey.position().offset());
        int upTo = 0;
        while (!survey.isDone()) {
            if (upTo == 0 || headStart.holds()) {
                int after = upTo;
                upTo += 1 + random.nextInt(100);
                for (int key : keysAbove(after)) {
                    Row row = table.committed.get(key);
                    if (key <= upTo && !forTail.contains(row.offset())) {
                        target.put(key, row.version());
                    }
                }
            }
            pass(random.nextInt(4));
            survey.step();
        }
        busy = true;
        return headStartCounts.test(headStart) ? upTo : 0;
    }

    private List<Integer> keysAbove(int lowest) {
        return table.committed.keySet().stream().filter(key -> key > lowest).toList();
    }

    private Tail restore() {
        emitted = PositionFormat.fromText(checkpoint);
        var output = exactlyOnce ? Tail.Output.APPENDS : Tail.Output.UPSERTS;
        var tail = new Tail(table, rules, output, emitted, this::receive, table);
        if (exactlyOnce) {
            target.clear();
            target.putAll(targetAtCheckpoint);
        }
        return tail;
    }

    private void round(Tail tail) {
        reach(table.roundOf(tail).position());
        pass(3);
    }

    private void receive(RowBatch rows, TailPosition position) {
        RowBatch.Cells cells = rows.cells();
        for (int row = 0; row < rows.rows(); row++, rowsSent++) {
            cells.next();
            int key = SimulatedTable.number(cells.copy());
            cells.next();
            int version = SimulatedTable.number(cells.copy());
            assertThat(writers.wasCommitted(key, version)).as("was committed").isTrue();
            assertThat(version)
                    .as("no older image follows a newer")
                    .isGreaterThanOrEqualTo(target.getOrDefault(key, 0));
            if (exactlyOnce && committedDuringLoad.getOrDefault(key, -1) != version) {
                assertThat(version).as("no image is sent twice").isNotEqualTo(target.get(key));
            }
            target.put(key, version);
        }
        reach(position);
    }

    private void reach(TailPosition position) {
        if (busy && random.nextInt(60) == 0) {
            throw new Crash();
        }
        emitted = position;
        if (random.nextInt(10) == 0) {
            checkpoint = PositionFormat.toText(position);
            targetAtCheckpoint = Map.copyOf(target);
        }
    }

    private void pass(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            writers.tick(busy);
        }
    }
}

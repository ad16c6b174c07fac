package dev.tidemark.job.source.enumerator;

import static java.util.Objects.requireNonNull;

import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.model.fault.FaultException;
import dev.tidemark.core.model.offset.LogState;
import dev.tidemark.core.model.plan.Mode;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.load.KeySplitter;
import dev.tidemark.core.replication.tail.FirstPage;
import dev.tidemark.core.replication.tail.PositionFormat;
import dev.tidemark.core.replication.tail.Survey;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.core.replication.tail.TailSettings;
import dev.tidemark.core.replication.tail.TailStart;
import dev.tidemark.core.source.ChangeLog;
import dev.tidemark.core.source.RowCount;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceLinks;
import dev.tidemark.core.source.SourceMarks;
import dev.tidemark.core.source.SqlReads;
import dev.tidemark.job.source.enumerator.TableState.Stage;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The enumerator's queries. They run on its worker thread. */
final class LoadPlanner implements AutoCloseable {
    /** In rows. It has room for those that may be left to the tail, and for an estimate that is too high. */
    private static final long READ_BEFORE_FIRST_PAGE = 400_000;

    private static final int FIRST_PAGE_ROWS = 2000;

    private final SyncPlan sync;
    private final Repeats repeats;
    private final SourceLinks links;
    private final SourceLinks spareLinks;
    private final Surveys surveys;
    private final Map<TablePlan, KeySplitter> splitters = new HashMap<>();

    LoadPlanner(Sources sources, SyncPlan sync, Repeats repeats) {
        this.sync = sync;
        this.repeats = repeats;
        this.links = new SourceLinks(sources, sync);
        this.spareLinks = new SourceLinks(sources, sync);
        this.surveys = new Surveys(sync, links, spareLinks);
    }

    /** @param alone whether the sync has no other table */
    TableState findStart(TablePlan table, boolean alone) {
        return explained(table, () -> startOf(links.to(table.source()), table, alone));
    }

    /**
     * For a table that has its first page: finds the start, plans a range of the load's head start, or takes a step of
     * the survey. Gives the change to the table's state.
     */
    UnaryOperator<TableState> surveyOn(TablePlan table, TableState state, boolean wantsRange, boolean alone) {
        if (table.offset() == null) {
            // Its mode has changed since, and the new one begins with a comparison.
            TailPosition start = state.stage() == Stage.STARTING ? TailPosition.after(null) : state.start();
            return latest -> latest.surveyed(start, latest.plan().totalRows(), true);
        }
        if (state.stage() == Stage.STARTING) {
            return explained(table, () -> {
                TailPosition start = unsurveyed(tailStart(table));
                surveys.goOnBesideLoad(table, start);
                return latest -> latest.at(Stage.SURVEYING, start);
            });
        }
        return explained(table, () -> {
            Surveys.Running running = surveys.of(table, state.start());
            TableState.Plan plan = state.plan();
            boolean mayReload = repeats == Repeats.ABSORBED;
            if (mayReload
                    && wantsRange
                    && plan.upTo() != null
                    && running.headStart().holds()) {
                KeyRange range = nextRange(table, plan);
                return latest -> latest.planned(range);
            }
            Survey survey = running.survey();
            surveys.step(table, survey, alone && sync.parallelism() > 1);
            if (!survey.isDone()) {
                return UnaryOperator.identity();
            }
            splitters.remove(table);
            boolean onlyFirstPage = plan.splits() == 1;
            boolean stands = onlyFirstPage || running.headStart().holds();
            TailPosition found = positionAfter(survey, table);
            // A load that begins anew may drop the first page unread.
            TailPosition position = stands
                    ? requireNonNull(plan.firstPage()).addTo(found, reads(table), TailSettings.of(sync, table))
                    : found;
            return latest -> latest.surveyed(position, survey.rows(), stands);
        });
    }

    private <T> T explained(TablePlan table, Supplier<T> queries) {
        try {
            return queries.get();
        } catch (FaultException failure) {
            throw SourceMarks.explained(failure, links.to(table.source()), table);
        }
    }

    private TableState startOf(SourceLink link, TablePlan table, boolean alone) {
        Instant began = Instant.now();
        // Without a key there is nothing to page by, so the first pass is the load.
        if (table.start() != null || (table.key().isEmpty() && sync.mode() != Mode.ONCE)) {
            TailPosition start =
                    table.start() == null ? TailPosition.after(null) : PositionFormat.fromText(table.start());
            return TableState.withStart(table.source(), table.generation(), start, 0, began)
                    .at(Stage.LOADED, start);
        }
        if (table.offset() == null) {
            LogState log = table.logged() ? startInLog(table, link::query) : LogState.NONE;
            long rows = RowCount.ofAll(link, table).rows();
            return TableState.withStart(table.source(), table.generation(), TailPosition.after(null), rows, began)
                    .withLog(log);
        }
        return polledStart(link, table, alone, began)
                .withLog(LogState.NONE.polling(table.nameInSource(table.offset().name())));
    }

    private TableState polledStart(SourceLink link, TablePlan table, boolean alone, Instant began) {
        RowCount count = RowCount.ofAll(link, table);
        // A table that is small enough to count is surveyed in a small part of a second, which is not worth a first
        // page.
        KeyRange first = count.estimated()
                ? new KeySplitter(link, table, count.rows(), Math.min(FIRST_PAGE_ROWS, sync.splitRows())).next(null)
                : null;
        if (first == null || first.upTo() == null) {
            Survey survey = surveys.begin(table, unsurveyed(tailStart(table)));
            while (!survey.isDone()) {
                surveys.step(table, survey, alone);
            }
            return TableState.withStart(
                    table.source(), table.generation(), positionAfter(survey, table), survey.rows(), began);
        }
        TailPosition start = startIfQuick(table, count.rows());
        var listed = FirstPage.list(reads(table), TailSettings.of(sync, table), first.upTo(), start);
        if (start == null) {
            TailPosition ofPage = TailPosition.after(listed.highestOffset());
            return TableState.withStart(table.source(), table.generation(), ofPage, count.rows(), began)
                    .withFirstPage(Stage.STARTING, listed.page(), first.rows());
        }
        surveys.goOnBesideLoad(table, start);
        return TableState.withStart(table.source(), table.generation(), start, count.rows(), began)
                .withFirstPage(Stage.SURVEYING, listed.page(), first.rows());
    }

    /** Null if the first rows would wait long for it. A page that goes before it cannot leave the newest rows to the tail. */
    private @Nullable TailPosition startIfQuick(TablePlan table, long tableRows) {
        if (tableRows <= READ_BEFORE_FIRST_PAGE) {
            return unsurveyed(tailStart(table));
        }
        if (!requireNonNull(table.offset()).indexed()) {
            return null;
        }
        TailStart start = tailStart(table);
        long rows = start.unboundedRanges().stream()
                .mapToLong(range -> reads(table).count(range, null).rows())
                .sum();
        return rows <= READ_BEFORE_FIRST_PAGE ? unsurveyed(start) : null;
    }

    private TailStart tailStart(TablePlan table) {
        return new TailStart(reads(table), TailSettings.of(sync, table), InstantSource.system());
    }

    private TailPosition unsurveyed(TailStart start) {
        return start.beforeLoad(repeats == Repeats.SHOWN);
    }

    private TailPosition positionAfter(Survey survey, TablePlan table) {
        return repeats == Repeats.SHOWN
                ? TailStart.withHashes(survey.position(), reads(table), TailSettings.of(sync, table))
                : survey.position();
    }

    private SqlReads reads(TablePlan table) {
        return SqlReads.of(links.to(table.source()), sync, table, query -> {});
    }

    private static LogState startInLog(TablePlan table, SourceMarks.Asker<RuntimeException> asker) {
        ChangeLog log = SourceEngines.of(table).log().orElseThrow();
        ChangeLog.Obstacle.requireNone(log.obstacleToPosition(asker));
        return log.start(asker, table);
    }

    KeyRange nextRange(TablePlan table, TableState.Plan plan) {
        if (table.key().isEmpty()) {
            return new KeyRange(null, null, plan.totalRows());
        }
        KeyRange range = splitters
                .computeIfAbsent(
                        table, first -> new KeySplitter(links.to(table.source()), sync, table, plan.totalRows()))
                .next(plan.upTo());
        if (range.upTo() == null) {
            splitters.remove(table);
        }
        return range;
    }

    /** For when nothing is left to plan. */
    void rest() {
        links.release();
        spareLinks.release();
    }

    /** Any thread may call this. */
    @Override
    public void close() {
        links.close();
        spareLinks.close();
    }
}

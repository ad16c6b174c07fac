package dev.tidemark.job.source.enumerator;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.offset.LogState;
import dev.tidemark.core.model.report.LoadProgress;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.replication.load.HeadStart;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.tail.FirstPage;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.job.source.split.TailSplit;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far the enumerator is with one table.
 *
 * @param start where the tail is to begin
 * @param log the same for a table that follows the log
 * @param waiting the splits that no reader holds
 */
public record TableState(
        TableName table,
        long generation,
        Stage stage,
        TailPosition start,
        LogState log,
        Plan plan,
        List<LoadSplit> waiting) {
    /** Checkpoints hold the names. */
    public enum Stage {
        /** The load has its {@link FirstPage}, and the start is only that page's highest offset. */
        STARTING,
        /** The load has its {@link FirstPage} and perhaps a {@link HeadStart}, and the start is not final. */
        SURVEYING,
        /** The head start was lost. Planning begins anew once none of its rows can still reach the target. */
        RELOADING,
        PLANNING,
        /** Every split is planned. */
        LOADING,
        /** The tail is yet to be handed out. */
        LOADED,
        TAILING;

        boolean hasFirstPage() {
            return this == STARTING || this == SURVEYING;
        }
    }

    /**
     * @param upTo the end of the last split so far
     * @param firstPage only until the survey has ended
     */
    record Plan(
            long totalRows,
            Instant startedAt,
            long splits,
            long rows,
            @Nullable Key upTo,
            @Nullable FirstPage firstPage) {}

    static TableState withStart(TableName table, long generation, TailPosition start, long rows, Instant startedAt) {
        return new TableState(
                table,
                generation,
                Stage.PLANNING,
                start,
                LogState.NONE,
                new Plan(rows, startedAt, 0, 0, null, null),
                List.of());
    }

    TableState withLog(LogState from) {
        return new TableState(table, generation, stage, start, from, plan, waiting);
    }

    public boolean isLoading() {
        return isUnplanned() || stage == Stage.LOADING;
    }

    boolean isUnplanned() {
        return stage.hasFirstPage() || stage == Stage.RELOADING || stage == Stage.PLANNING;
    }

    public LoadProgress progress(long rowsInHand) {
        long unplanned = isUnplanned() ? Math.max(1, plan.totalRows() - plan.rows()) : 0;
        long unassigned =
                waiting.stream().mapToLong(split -> split.range().rows()).sum();
        return new LoadProgress(plan.totalRows(), unplanned + unassigned, rowsInHand, plan.startedAt());
    }

    TailSplit tail() {
        return new TailSplit(table, generation, start, log);
    }

    TableState planned(KeyRange range) {
        boolean last = range.upTo() == null;
        long rest = Math.max(1, plan.totalRows() - plan.rows());
        long rows = last ? rest : Math.min(rest, range.rows());
        var counted = new KeyRange(range.after(), range.upTo(), rows);
        var split = new LoadSplit(table, generation, plan.splits(), counted, start.offset(), progress(0));
        var next = new Plan(
                plan.totalRows(),
                plan.startedAt(),
                plan.splits() + 1,
                plan.rows() + rows,
                range.upTo(),
                plan.firstPage());
        Stage reached = last && stage == Stage.PLANNING ? Stage.LOADING : stage;
        return new TableState(table, generation, reached, start, log, next, waiting).withWaiting(split);
    }

    /** Plans the first page, ahead of the survey. */
    TableState withFirstPage(Stage next, FirstPage page, long rows) {
        var begun = new Plan(plan.totalRows(), plan.startedAt(), 0, 0, null, page);
        return new TableState(table, generation, next, start, log, begun, waiting)
                .planned(new KeyRange(null, page.upTo(), rows));
    }

    /** @param stands whether the splits that were planned beside the survey count */
    TableState surveyed(TailPosition found, long rows, boolean stands) {
        if (!stands) {
            var anew = new Plan(rows, plan.startedAt(), plan.splits(), 0, null, null);
            return new TableState(table, generation, Stage.RELOADING, found, log, anew, List.of());
        }
        var counted = new Plan(rows, plan.startedAt(), plan.splits(), plan.rows(), plan.upTo(), null);
        return new TableState(
                table, generation, plan.upTo() == null ? Stage.LOADING : Stage.PLANNING, found, log, counted, waiting);
    }

    TableState withWaiting(LoadSplit split) {
        List<LoadSplit> more = Stream.concat(waiting.stream(), Stream.of(split)).toList();
        return new TableState(table, generation, stage, start, log, plan, more);
    }

    TableState withoutFirstWaiting() {
        return new TableState(
                table, generation, stage, start, log, plan, List.copyOf(waiting.subList(1, waiting.size())));
    }

    TableState at(Stage next, TailPosition position) {
        return new TableState(table, generation, next, position, log, plan, waiting);
    }
}

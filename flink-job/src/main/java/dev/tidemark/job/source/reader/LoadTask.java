package dev.tidemark.job.source.reader;

import dev.tidemark.core.model.batch.HeapBudget;
import dev.tidemark.core.model.batch.JoinedPages;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.load.RangeReader;
import dev.tidemark.job.source.split.LoadSplit;
import dev.tidemark.job.source.split.SyncSplit;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Copies a key range. */
final class LoadTask implements SplitTask {
    private static final int MOST_JOINED_BYTES = 24 << 20;
    private static final Duration LONGEST_JOINING = Duration.ofSeconds(2);

    private final TablePlan table;
    private final RangeReader reader;
    private final Handover handover;
    private final boolean joinsPages;

    /** Those that were read and not handed over. A task that takes this one's place reads them again. */
    private final JoinedPages pages = new JoinedPages();

    private KeyRange unread;
    private LoadSplit reached;
    private Instant due = Instant.MIN;

    /** @param joinsPages see {@link Capability#LARGE_LOADS} */
    LoadTask(LoadSplit split, TablePlan table, RangeReader reader, Handover handover, boolean joinsPages) {
        this.reached = split;
        this.unread = split.range();
        this.table = table;
        this.reader = reader;
        this.handover = handover;
        this.joinsPages = joinsPages;
    }

    @Override
    public TablePlan table() {
        return table;
    }

    @Override
    public SyncSplit reached() {
        return reached;
    }

    @Override
    public @Nullable Duration step() {
        RangeReader.Step step = reader.read(unread, reached.tailOffset());
        // A page of one row may be a large one, which the heap's budget must see by itself.
        boolean alone = !joinsPages || step.rows().rows() == 1;
        if (alone && !pages.isEmpty()) {
            handOver(unread);
        }
        if (pages.isEmpty()) {
            due = Instant.now().plus(LONGEST_JOINING);
        }
        pages.add(step.rows());
        KeyRange rest = step.rest();
        if (rest == null) {
            handOver(null);
            return null;
        }
        unread = rest;
        if (alone || isFull() || Instant.now().isAfter(due)) {
            handOver(rest);
        }
        return Duration.ZERO;
    }

    private boolean isFull() {
        return pages.bytes() >= Math.min(MOST_JOINED_BYTES, HeapBudget.OF_PROCESS.pageBytes());
    }

    private void handOver(@Nullable KeyRange rest) {
        RowBatch rows = pages.take().readBy(table);
        reached = rest == null ? reached : reached.with(rest);
        handover.put(new Fetched.Rows(reached.splitId(), rows, rest == null ? null : reached));
    }
}

package dev.tidemark.job.source.enumerator;

import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.load.KeyRange;
import dev.tidemark.core.load.KeySplitter;
import dev.tidemark.core.plan.Mode;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.source.RowCount;
import dev.tidemark.core.source.SourceLink;
import dev.tidemark.core.source.SourceLinks;
import dev.tidemark.core.source.SourceMarks;
import dev.tidemark.core.source.SqlReads;
import dev.tidemark.core.tail.ExactStart;
import dev.tidemark.core.tail.PositionFormat;
import dev.tidemark.core.tail.Survey;
import dev.tidemark.core.tail.TailPosition;
import dev.tidemark.core.tail.TailSettings;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/** The enumerator's queries. They run on its worker thread. */
final class LoadPlanner implements AutoCloseable {
    private final SyncPlan sync;
    private final SourceLinks links;
    private final SourceLinks spareLinks;
    private final Map<TablePlan, KeySplitter> splitters = new HashMap<>();

    LoadPlanner(Sources sources, SyncPlan sync) {
        this.sync = sync;
        this.links = new SourceLinks(sources, sync);
        this.spareLinks = new SourceLinks(sources, sync);
    }

    TableState survey(TablePlan table) {
        SourceLink link = links.to(table.source());
        try {
            return surveyed(link, table);
        } catch (FaultException failure) {
            throw SourceMarks.explained(failure, link, table);
        }
    }

    private TableState surveyed(SourceLink link, TablePlan table) {
        Instant began = Instant.now();
        if (table.start() != null) {
            TailPosition start = PositionFormat.fromText(table.start());
            return TableState.surveyed(table.source(), table.generation(), start, 0, began)
                    .at(TableState.Stage.LOADED, start);
        }
        if (table.key().isEmpty() && sync.mode() != Mode.ONCE) {
            // There is nothing to page by, so the first pass is the load.
            TailPosition none = TailPosition.after(null);
            return TableState.surveyed(table.source(), table.generation(), none, 0, began)
                    .at(TableState.Stage.LOADED, none);
        }
        if (table.offset() == null) {
            long rows = RowCount.ofAll(link, table).rows();
            return TableState.surveyed(table.source(), table.generation(), TailPosition.after(null), rows, began);
        }
        var reads = new SqlReads(link, sync, table, query -> {});
        Survey.Baseline baseline = baseline(reads, table);
        if (sync.feed() != null) {
            baseline = ExactStart.of(baseline, reads, TailSettings.of(sync, table));
        }
        return TableState.surveyed(table.source(), table.generation(), baseline.position(), baseline.rows(), began);
    }

    private Survey.Baseline baseline(SqlReads reads, TablePlan table) {
        TailSettings settings = TailSettings.of(sync, table);
        if (sync.many()) {
            return new Survey(reads, settings, InstantSource.system()).beforeLoad();
        }
        // No reader has work before the survey ends, so it can use a reader's connection.
        ExecutorService thread =
                Executors.newSingleThreadExecutor(new ExecutorThreadFactory("tidemark-survey-" + sync.name()));
        try {
            var second = new SqlReads(spareLinks.to(table.source()), sync, table, query -> {});
            return new Survey(reads, second, thread, settings, InstantSource.system()).beforeLoad();
        } finally {
            thread.shutdownNow();
            spareLinks.release();
        }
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
    }

    /** Any thread may call this. */
    @Override
    public void close() {
        links.close();
        spareLinks.close();
    }
}

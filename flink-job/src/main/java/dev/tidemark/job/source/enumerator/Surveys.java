package dev.tidemark.job.source.enumerator;

import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.replication.load.HeadStart;
import dev.tidemark.core.replication.tail.Survey;
import dev.tidemark.core.replication.tail.TableReads.View;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.core.replication.tail.TailSettings;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLinks;
import dev.tidemark.core.source.SqlReads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/** Runs the surveys of a sync's tables, and keeps those that go on beside a load. For the enumerator's worker thread. */
final class Surveys {
    record Running(Survey survey, HeadStart headStart) {}

    private final SyncPlan sync;
    private final SourceLinks links;
    private final SourceLinks spareLinks;
    private final Executor spareThread;
    private final Map<TablePlan, Running> running = new HashMap<>();

    Surveys(SyncPlan sync, SourceLinks links, SourceLinks spareLinks) {
        this.sync = sync;
        this.links = links;
        this.spareLinks = spareLinks;
        var threads = new ExecutorThreadFactory("tidemark-start-" + sync.name());
        this.spareThread = work -> threads.newThread(work).start();
    }

    Survey begin(TablePlan table, TailPosition start) {
        return new Survey(reads(links, table), TailSettings.of(sync, table), start);
    }

    /** To be called before the load reads more than its first page. */
    void goOnBesideLoad(TablePlan table, TailPosition start) {
        var hints = SourceEngines.of(table).hints(links.to(table.source()), false);
        running.put(
                table,
                new Running(
                        begin(table, start),
                        new HeadStart(() -> hints.apply(List.of(table)).settledToken(table.source()))));
    }

    /** One that a restart or a fault has cut short begins anew. */
    Running of(TablePlan table, TailPosition start) {
        return running.computeIfAbsent(table, unknown -> new Running(begin(table, start), HeadStart.lost()));
    }

    /** @param twoConnections whether the sync has one to spare, so that both views of a range are read at once */
    void step(TablePlan table, Survey survey, boolean twoConnections) {
        boolean goesOn = false;
        try {
            if (twoConnections) {
                SqlReads second = reads(spareLinks, table);
                survey.step(range ->
                        CompletableFuture.supplyAsync(() -> second.sketch(range, View.UNFILTERED), spareThread)::join);
            } else {
                survey.step();
            }
            goesOn = !survey.isDone();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        } finally {
            // A step that failed may have passed over its range.
            if (!goesOn) {
                running.remove(table);
                spareLinks.release();
            }
        }
    }

    private SqlReads reads(SourceLinks from, TablePlan table) {
        return SqlReads.of(from.to(table.source()), sync, table, query -> {});
    }
}

package dev.tidemark.job.source.enumerator;

import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.replication.load.HeadStart;
import dev.tidemark.core.replication.tail.Survey;
import dev.tidemark.core.replication.tail.TableReads.View;
import dev.tidemark.core.replication.tail.TailPosition;
import dev.tidemark.core.replication.tail.TailSettings;
import dev.tidemark.core.replication.tail.TailStart;
import dev.tidemark.core.source.SourceEngines;
import dev.tidemark.core.source.SourceLinks;
import dev.tidemark.core.source.SqlReads;
import java.time.InstantSource;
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
    private final Repeats repeats;
    private final SourceLinks links;
    private final SourceLinks spareLinks;
    private final Executor spareThread;
    private final Map<TablePlan, Running> running = new HashMap<>();

    Surveys(SyncPlan sync, Repeats repeats, SourceLinks links, SourceLinks spareLinks) {
        this.sync = sync;
        this.repeats = repeats;
        this.links = links;
        this.spareLinks = spareLinks;
        var threads = new ExecutorThreadFactory("tidemark-start-" + sync.name());
        this.spareThread = work -> threads.newThread(work).start();
    }

    /** Finds where the tail is to begin. That reads the whole table if the offset has no index or is one large tie. */
    Survey begin(TablePlan table) {
        SqlReads reads = reads(links, table);
        var settings = TailSettings.of(sync, table);
        TailPosition start =
                new TailStart(reads, settings, InstantSource.system()).beforeLoad(repeats == Repeats.SHOWN);
        return new Survey(reads, settings, start);
    }

    /**
     * Begins it if need be, also after a restart or a fault has cut it short.
     *
     * @param onlyFirstPage whether the load has been given no other range so far
     */
    Running besideLoad(TablePlan table, boolean onlyFirstPage) {
        return running.computeIfAbsent(
                table, unknown -> new Running(begin(table), onlyFirstPage ? headStart(table) : HeadStart.lost()));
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

    private HeadStart headStart(TablePlan table) {
        var hints = SourceEngines.of(table).hints(links.to(table.source()), false);
        return new HeadStart(() -> hints.apply(List.of(table)).settledToken(table.source()));
    }

    private SqlReads reads(SourceLinks from, TablePlan table) {
        return SqlReads.of(from.to(table.source()), sync, table, query -> {});
    }
}

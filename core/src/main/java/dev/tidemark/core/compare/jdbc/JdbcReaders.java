package dev.tidemark.core.compare.jdbc;

import dev.tidemark.core.compare.sql.TargetSql;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.hint.CatalogueHints;
import dev.tidemark.core.hint.ChangeHints;
import dev.tidemark.core.plan.Comparing.LeftOut;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.reader.Readers;
import dev.tidemark.core.reader.SourceReader;
import dev.tidemark.core.sent.JournalReader;
import dev.tidemark.core.sent.SentKeys;
import dev.tidemark.core.sent.SyncHome;
import dev.tidemark.core.source.SourceLink;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The readers of a sync out of databases. Kafka and files are read in the journal of what was sent to them. */
public final class JdbcReaders implements Readers {
    private record Lane(String connection, int number) {}

    private final Sources sources;
    private final Endpoint target;
    private final SyncPlan sync;
    private final Path journal;
    private final Map<Lane, SourceLink> links = new ConcurrentHashMap<>();
    private final Map<Integer, TargetQueries> targets = new ConcurrentHashMap<>();
    private final Map<String, SourceQueries.Outage> outages = new HashMap<>();
    private final Map<String, CatalogueHints> hints = new HashMap<>();
    private final Map<String, SentKeys> sent = new HashMap<>();
    private volatile boolean closed;

    /** Finds the journal beside the directory of the sync's ledger. */
    public JdbcReaders(Sources sources, Endpoint target, SyncPlan sync, Path ledger) {
        this.sources = sources;
        this.target = target;
        this.sync = sync;
        this.journal = SyncHome.beside(ledger).keys();
    }

    @Override
    public Pair open(TablePlan table, List<LeftOut> leftOut, int lane) {
        if (sync.feed() != null) {
            return new Pair(
                    new SqlSourceReader(source(table, lane), false, RowForm.ofSent(table), leftOut),
                    new JournalReader(sentKeys(table), table));
        }
        TargetQueries queries = targets.computeIfAbsent(lane, first -> new TargetQueries(target));
        if (closed) {
            queries.close();
        }
        TargetSql sql = queries.describe(table);
        return new Pair(
                new SqlSourceReader(source(table, lane), !sql.holdsInvalidValues(), RowForm.of(table, sql), leftOut),
                new SqlTargetReader(queries, sql, table));
    }

    @Override
    public SourceReader keysOf(TablePlan table) {
        return new SqlSourceReader(source(table, 0), false, RowForm.ofKeys(sync.feed() == null), List.of());
    }

    @Override
    public ChangeHints hints(List<TablePlan> tables) {
        TablePlan any = tables.get(0);
        return hints.computeIfAbsent(
                        Sources.connectionOf(any.source()), first -> new CatalogueHints(link(any, 0), true))
                .read(tables);
    }

    @Override
    public Duration sourceTime() {
        return links.values().stream().map(SourceLink::busyTime).reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public void keepOnly(Set<String> places) {
        links.forEach((lane, link) -> {
            if (lane.number() > 0) {
                link.release();
            }
        });
        targets.forEach((lane, queries) -> {
            if (lane > 0) {
                queries.release();
            }
        });
        sent.forEach((place, keys) -> {
            if (!places.contains(place)) {
                keys.release();
            }
        });
    }

    @Override
    public void tidy(TablePlan table) {
        if (sync.feed() != null) {
            sentKeys(table).compactIfGrown();
        }
    }

    @Override
    public void close() {
        closed = true;
        links.values().forEach(SourceLink::close);
        targets.values().forEach(TargetQueries::close);
    }

    private SentKeys sentKeys(TablePlan table) {
        return sent.compute(
                table.place(),
                (place, known) -> known != null && known.serves(table) ? known : new SentKeys(journal, table));
    }

    private SourceQueries source(TablePlan table, int lane) {
        return new SourceQueries(
                link(table, lane),
                table,
                outages.computeIfAbsent(Sources.connectionOf(table.source()), first -> new SourceQueries.Outage()));
    }

    private SourceLink link(TablePlan table, int lane) {
        SourceLink link = links.computeIfAbsent(
                new Lane(Sources.connectionOf(table.source()), lane),
                first -> new SourceLink(sources.of(table.source()), sync, null, true));
        if (closed) {
            link.close();
        }
        return link;
    }
}

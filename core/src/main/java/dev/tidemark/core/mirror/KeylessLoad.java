package dev.tidemark.core.mirror;

import dev.tidemark.core.batch.Key;
import dev.tidemark.core.batch.RowBatch;
import dev.tidemark.core.compare.DeleteGuard;
import dev.tidemark.core.compare.Pass;
import dev.tidemark.core.compare.Purpose;
import dev.tidemark.core.compare.Repairer;
import dev.tidemark.core.compare.Subject;
import dev.tidemark.core.compare.Workbench;
import dev.tidemark.core.compare.jdbc.JdbcReaders;
import dev.tidemark.core.compare.ledger.DeleteHistory;
import dev.tidemark.core.compare.ledger.Ledger;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.plan.Place;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.reader.Depth;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;

/** Loads a table that has no key to page by. It writes only what the target lacks, so it may be repeated after a crash. */
public final class KeylessLoad implements AutoCloseable {
    private final Workbench bench;
    private final Place place;

    /** @param write returns once the rows are in the target */
    public KeylessLoad(
            SyncPlan sync, TablePlan table, Sources sources, Endpoint target, Ledger ledger, Consumer<RowBatch> write) {
        this.place = new Place(table.place(), List.of(table));
        this.bench = new Workbench(
                new Unpolled(sync, write),
                new JdbcReaders(sources, target, sync, ledger.directory()),
                ledger,
                InstantSource.system());
    }

    public void run() {
        Pass.begin(bench, place, new Purpose(Depth.ROWS, true, false), new DeleteGuard(DeleteHistory.NONE))
                .step(true);
    }

    /** Any thread may call this. */
    @Override
    public void close() {
        bench.readers().close();
    }

    /** A table without a key has no tail, and no row of it is asked for by key. */
    private record Unpolled(SyncPlan sync, Consumer<RowBatch> writer) implements Subject, Repairer {
        @Override
        public boolean isLoading() {
            return false;
        }

        @Override
        public boolean isLoaded(TablePlan table) {
            return true;
        }

        @Override
        public Repairer repairer(TablePlan table) {
            return this;
        }

        @Override
        public void write(RowBatch batch) {
            writer.accept(batch);
        }

        @Override
        public void flush() {}

        @Override
        public void rewind() {}

        @Override
        public void poll() {}

        @Override
        public void catchUp() {}

        @Override
        public int rewrite(List<Key> keys) {
            throw new IllegalStateException("The table has no key");
        }

        @Override
        public int remove(List<Key> keys) {
            throw new IllegalStateException("The table has no key");
        }
    }
}

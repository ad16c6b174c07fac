package dev.tidemark.core.mirror;

import dev.tidemark.core.compare.Subject;
import dev.tidemark.core.compare.Workbench;
import dev.tidemark.core.compare.jdbc.JdbcReaders;
import dev.tidemark.core.compare.ledger.Ledger;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Sources;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.sent.SyncHome;
import java.nio.file.Path;
import java.time.InstantSource;

/** Puts together the comparer of a sync out of databases. */
public final class Comparers {
    private static final String BUDGETS = "budgets";

    private Comparers() {}

    /** It connects on first use. */
    public static Comparer of(Subject subject, Sources sources, Endpoint target, Ledger ledger) {
        SyncPlan sync = subject.sync();
        InstantSource time = InstantSource.system();
        Path allSyncs = SyncHome.beside(ledger.directory()).shared(BUDGETS);
        return new Comparer(
                new Workbench(subject, new JdbcReaders(sources, target, sync, ledger.directory()), ledger, time),
                new Budgets(allSyncs, sources, target, sync.comparing().budget(), time));
    }
}

package dev.tidemark.bench;

import dev.tidemark.bench.peers.Copier;
import dev.tidemark.bench.peers.IntoLake;
import dev.tidemark.bench.peers.IntoTable;
import dev.tidemark.bench.peers.IntoTopic;
import dev.tidemark.bench.peers.Route;
import dev.tidemark.testkit.Database;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Tidemark, in a service of its own.
 *
 * @param second whether the service runs a small sync already. If not, its JVM has yet to load what a job needs
 * @param offsetColumn null to let Tidemark choose
 */
record ServiceCopier(
        int parallelism, boolean second, @Nullable String offsetColumn) implements Copier {
    ServiceCopier(int parallelism, boolean second) {
        this(parallelism, second, null);
    }

    @Override
    public String name() {
        return second ? "Tidemark, as a second sync" : "Tidemark";
    }

    @Override
    public Span copy(Route route) {
        try (MeasuredSync sync = start(route)) {
            if (second) {
                sync.startSmallNeighbour(route.source());
            }
            Instant began = Instant.now();
            if (offsetColumn == null) {
                sync.registerOrdersWithDefaults(parallelism);
            } else {
                sync.registerOrdersPolledBy(offsetColumn, parallelism);
            }
            sync.awaitCaughtUp();
            return new Span(began, Instant.now());
        }
    }

    private static MeasuredSync start(Route route) {
        if (route.destination() instanceof IntoTopic topic) {
            return new MeasuredSync(route.source(), topic.broker(), topic.topic(), route.tls());
        }
        Database target = route.destination() instanceof IntoLake lake
                ? lake.database()
                : ((IntoTable) route.destination()).database();
        return new MeasuredSync(route.source(), target, route.tls());
    }
}

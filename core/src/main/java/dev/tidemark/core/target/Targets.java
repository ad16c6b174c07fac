package dev.tidemark.core.target;

import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Medium;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.plan.Feed;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the target for a connection. */
public final class Targets {
    private Targets() {}

    /**
     * Does not connect.
     *
     * @param feed null for a database
     */
    public static Target of(Endpoint endpoint, @Nullable Feed feed) {
        if (feed == null) {
            return of(endpoint);
        }
        return ServiceLoader.load(TargetKind.class, TargetKind.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(kind -> kind.medium() == Medium.of(endpoint.url()))
                .findFirst()
                .orElseThrow(
                        () -> new Refusal("target.connection", "This connection cannot be a target.", "Name another."))
                .open(endpoint, feed);
    }

    /** Does not connect. */
    public static SqlTarget of(Endpoint endpoint) {
        return new JdbcTarget(endpoint, dialectOf(endpoint), false);
    }

    /** One whose checks pass over second unique indexes, for a caller who drops those. Its writers still refuse them. */
    public static SqlTarget unconstrained(Endpoint endpoint) {
        return new JdbcTarget(endpoint, dialectOf(endpoint), true);
    }

    private static Dialect dialectOf(Endpoint endpoint) {
        DatabaseUrl.Kind kind = DatabaseUrl.parse(endpoint.url()).kind();
        return ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(candidate -> candidate.kind() == kind)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        "target.connection",
                        "A database with an added driver can only be a source.",
                        "Name a connection to PostgreSQL, MySQL or MariaDB."));
    }
}

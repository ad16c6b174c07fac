package dev.tidemark.core.source;

import dev.tidemark.core.connection.Connections;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.dialect.AddedJars;
import dev.tidemark.core.dialect.Dialects;
import dev.tidemark.core.dialect.ExactRows;
import dev.tidemark.core.dialect.SourceDialect;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.SqlFaults;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.tail.TableReads.View;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's connection to a source. It opens on first use, and each query is a transaction of its own. Failures are
 * {@link FaultException}s.
 */
public final class SourceLink implements AutoCloseable {
    /** Turns a result into a value. It may be called again if the connection turns out to be dead. */
    @FunctionalInterface
    public interface Reading<T> {
        T read(ResultSet rows) throws SQLException;
    }

    private static final int ROWS_PER_FETCH = 500;

    private final Endpoint endpoint;
    private final String comment;
    private final Patience patience;
    private final boolean impatient;
    private final @Nullable Throttle throttle;
    private final SessionZone zone = new SessionZone();
    private Duration serverLimit = Duration.ZERO;
    private volatile @Nullable Connection connection;
    private volatile boolean closed;
    private @Nullable SourceDialect dialect;
    private long connectionsOpened;
    private long busyNanos;

    public SourceLink(Endpoint endpoint, SyncPlan sync) {
        this(endpoint, sync, null, sync.isolatesFaults());
    }

    /** The queries of an impatient link give up on a locked table, so that it does not hold up other work. */
    public SourceLink(Endpoint endpoint, SyncPlan sync, @Nullable Throttle throttle, boolean impatient) {
        this.throttle = throttle;
        this.impatient = impatient;
        this.patience = new Patience(sync.limits().queryTimeout());
        this.endpoint = endpoint;
        this.comment = "/* tidemark sync " + sync.name().replaceAll("[^\\p{L}\\p{N}_.-]", "_") + " */ ";
    }

    /** The one that the tables of this link share, if they do. */
    Optional<Throttle> throttle() {
        return Optional.ofNullable(throttle);
    }

    /** Grows with each new connection, behind which the server may have restarted. */
    public long connectionsOpened() {
        return connectionsOpened;
    }

    /** The time that its queries have taken so far. */
    public Duration busyTime() {
        return Duration.ofNanos(busyNanos);
    }

    public <T> T query(Sql sql, Reading<T> reading) {
        return query(View.COMMITTED, sql, reading);
    }

    /** Rows stream from the server. A reading that stops early should {@link #release} rather than wait for the rest. */
    public <T> T query(View view, Sql sql, Reading<T> reading) {
        boolean wasOpen = connection != null;
        long began = System.nanoTime();
        try {
            T value = attempt(view, sql, reading);
            patience.learn(Duration.ofNanos(System.nanoTime() - began));
            return value;
        } catch (SQLException error) {
            boolean timedOut = connection != null
                    && System.nanoTime() - began >= patience.current().toNanos();
            release();
            // The server cuts connections that were idle for long.
            boolean worthRetrying = timedOut ? patience.extend() : wasOpen && SqlFaults.isDisconnection(error);
            if (worthRetrying && !closed) {
                return query(view, sql, reading);
            }
            throw new FaultException(SqlFaults.ofSource(error), error);
        }
    }

    /** For a reading that acts as it goes. It is called once, and has all the time that a query may take. */
    public <T> T queryOnce(Sql sql, Reading<T> reading) {
        patience.extendFully();
        try {
            return attempt(View.COMMITTED, sql, reading);
        } catch (SQLException error) {
            release();
            throw new FaultException(SqlFaults.ofSource(error), error);
        }
    }

    /** Drops the connection, which ends a running query. The next query opens another. */
    public void release() {
        Connection open = connection;
        connection = null;
        if (open != null) {
            Connections.drop(open);
        }
    }

    /** Any thread may call this. */
    @Override
    public void close() {
        closed = true;
        release();
    }

    private <T> T attempt(View view, Sql sql, Reading<T> reading) throws SQLException {
        Connection open = connected();
        long began = System.nanoTime();
        try {
            zone.enter(open, sql.text());
            return dialect == null ? attemptInMySql(view, open, sql, reading) : attemptIn(dialect, open, sql, reading);
        } finally {
            busyNanos += System.nanoTime() - began;
        }
    }

    private <T> T attemptInMySql(View view, Connection open, Sql sql, Reading<T> reading) throws SQLException {
        limitTime(open);
        open.setTransactionIsolation(
                view != View.UNCOMMITTED
                        ? Connection.TRANSACTION_READ_COMMITTED
                        : Connection.TRANSACTION_READ_UNCOMMITTED);
        PreparedStatement statement = prepared(open, sql);
        statement.setFetchSize(Integer.MIN_VALUE);
        sql.bindTo(statement);
        T value = reading.read(statement.executeQuery());
        // A statement whose connection was dropped has nothing to close, and would try to read the rest.
        if (connection != null) {
            statement.close();
        }
        return value;
    }

    /** Every view is the committed one here. The rollback undoes whatever a user's SQL may have done. */
    private <T> T attemptIn(SourceDialect spoken, Connection open, Sql sql, Reading<T> reading) throws SQLException {
        int seconds = (int) patience.current().plusMillis(999).toSeconds();
        Connections.limitSilence(open, Duration.ofSeconds(seconds + 2L));
        PreparedStatement statement = prepared(open, sql);
        statement.setQueryTimeout(seconds);
        statement.setFetchSize(ROWS_PER_FETCH);
        sql.bindTo(statement);
        T value = reading.read(ExactRows.of(statement.executeQuery(), spoken));
        if (connection != null) {
            statement.close();
            open.rollback();
        }
        return value;
    }

    private PreparedStatement prepared(Connection open, Sql sql) throws SQLException {
        return open.prepareStatement(comment + Masks.salted(sql.text(), endpoint));
    }

    /** The server ends a query that runs too long, and the driver gives up on a server that does not even say so. */
    private void limitTime(Connection open) throws SQLException {
        Duration limit = patience.current();
        if (!limit.equals(serverLimit)) {
            open.setNetworkTimeout(Runnable::run, (int) limit.plusSeconds(2).toMillis());
            try (Statement statement = open.createStatement()) {
                statement.execute("SET /*!50708 max_execution_time = " + limit.toMillis()
                        + " */ /*M! max_statement_time = " + limit.toMillis() / 1000.0 + " */");
            }
            serverLimit = limit;
        }
    }

    /** The URL was accepted once, so a refusal now means that its driver has been taken away. */
    private Connection opened() throws SQLException {
        try {
            return Connections.openSource(endpoint);
        } catch (Refusal unserved) {
            throw AddedJars.missing("No driver accepts the source's URL.", unserved);
        }
    }

    private Connection connected() throws SQLException {
        Connection open = connection;
        if (open == null && !closed) {
            open = opened();
            connection = open;
            connectionsOpened++;
            serverLimit = Duration.ZERO;
            dialect = Dialects.of(open).orElse(null);
            if (dialect != null && !closed) {
                return open;
            }
            try (Statement statement = open.createStatement()) {
                // MySQL 8 would otherwise tell a day-old AUTO_INCREMENT.
                statement.execute("SET /*!80003 information_schema_stats_expiry = 0, */ sql_big_selects = 1");
                if (impatient) {
                    statement.execute("SET lock_wait_timeout = 1");
                }
            }
        }
        if (open == null || closed) {
            throw new SQLException("The reader is closed.", "08003");
        }
        return open;
    }
}

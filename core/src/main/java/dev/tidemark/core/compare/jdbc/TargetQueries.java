package dev.tidemark.core.compare.jdbc;

import dev.tidemark.core.compare.sql.TargetSql;
import dev.tidemark.core.connection.Connections;
import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.SqlFaults;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.source.SourceLink.Reading;
import dev.tidemark.core.source.Sql;
import dev.tidemark.core.target.Targets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One thread's connection for reading a target. It opens on first use, and each query is a transaction of its own. */
final class TargetQueries implements Queries, AutoCloseable {
    private static final int ROWS_PER_FETCH = 2000;

    private final Endpoint endpoint;
    private final boolean mysql;
    private volatile @Nullable Connection connection;
    private volatile boolean closed;

    TargetQueries(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.mysql = DatabaseUrl.parse(endpoint.url()).kind() == DatabaseUrl.Kind.MYSQL;
    }

    private interface Visit<T> {
        T on(Connection connection) throws SQLException;
    }

    /** The table as it is now. */
    TargetSql describe(TablePlan table) {
        return visit(open -> Targets.of(endpoint).describe(open, table), true);
    }

    @Override
    public <T> T query(Sql sql, Reading<T> reading) {
        return visit(open -> read(open, sql, reading), true);
    }

    @Override
    public <T> T queryOnce(Sql sql, Reading<T> reading) {
        return visit(open -> read(open, sql, reading), false);
    }

    /** Drops the connection. The next query opens another. */
    void release() {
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

    private <T> T read(Connection open, Sql sql, Reading<T> reading) throws SQLException {
        PreparedStatement statement = open.prepareStatement(sql.text());
        statement.setFetchSize(mysql ? Integer.MIN_VALUE : ROWS_PER_FETCH);
        sql.bindTo(statement);
        T value = reading.read(statement.executeQuery());
        // Not closed after a failure, as that would read the rest of the result. The connection is dropped then.
        statement.close();
        return value;
    }

    private <T> T visit(Visit<T> visit, boolean repeatable) {
        boolean wasOpen = connection != null;
        try {
            Connection open = connected();
            T value = visit.on(open);
            if (!mysql) {
                open.commit();
            }
            return value;
        } catch (SQLException error) {
            release();
            // The server cuts connections that were idle for long.
            if (repeatable && wasOpen && !closed && SqlFaults.isDisconnection(error)) {
                return visit(visit, false);
            }
            throw new FaultException(SqlFaults.ofTarget(error), error);
        } catch (Refusal unfit) {
            release();
            throw new FaultException(unfit.targetUnfit(), null);
        }
    }

    private Connection connected() throws SQLException {
        Connection open = connection;
        if (open == null) {
            open = Connections.openComparison(endpoint);
            connection = open;
        }
        if (closed) {
            close();
            throw new SQLException("The comparison has ended.", "08003");
        }
        return open;
    }
}

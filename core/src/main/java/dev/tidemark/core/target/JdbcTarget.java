package dev.tidemark.core.target;

import dev.tidemark.core.compare.sql.TargetSql;
import dev.tidemark.core.connection.Connections;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.SqlFaults;
import dev.tidemark.core.plan.SchemaChange;
import dev.tidemark.core.plan.SyncPlan;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.schema.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/**
 * A target reached through JDBC.
 *
 * @param unconstrained see {@link Targets#unconstrained}
 */
record JdbcTarget(Endpoint endpoint, Dialect dialect, boolean unconstrained) implements SqlTarget {
    /** Widening a column can rewrite the whole table. */
    private static final Duration LONGEST_ALTER = Duration.ofHours(6);

    @Override
    public TargetCheck check(TablePlan table) {
        try (TargetSession session = session()) {
            return session.check(table);
        }
    }

    @Override
    public Optional<ExistingTable<Column>> find(TablePlan table) {
        try (Connection connection = Connections.openTarget(endpoint)) {
            return dialect.find(connection, table);
        } catch (SQLException e) {
            throw refusal(e);
        }
    }

    @Override
    public TargetSession session() {
        return new TargetSession(this);
    }

    @Override
    public void checkApartFrom(Endpoint source, TablePlan table) {
        try (Connection connection = Connections.openTarget(endpoint)) {
            if (dialect.isSourceTable(connection, source, table)) {
                throw new Refusal(
                        "target.table",
                        "The target is the source table %s itself.".formatted(table.source()),
                        "Name another table in target.table, or a connection to another database.");
            }
        } catch (SQLException e) {
            throw refusal(e);
        }
    }

    @Override
    public void reshape(TablePlan table, SchemaChange change) {
        try (Connection connection = Connections.openTarget(endpoint)) {
            Connections.limitSilence(connection, LONGEST_ALTER);
            dialect.reshape(connection, table.asWritten(), change);
        } catch (SQLException e) {
            Fault fault = SqlFaults.ofTarget(e);
            String mend = "The table is to change (%s). Let the account alter %s, or alter it yourself, and resume."
                    .formatted(change.describe(), table.target());
            throw new FaultException(fault.lasting() ? new Fault(fault.code(), fault.message(), mend, true) : fault, e);
        }
    }

    @Override
    public TargetSql describe(TablePlan table) {
        try (Connection connection = Connections.openTarget(endpoint)) {
            return describe(connection, table);
        } catch (SQLException e) {
            throw new FaultException(SqlFaults.ofTarget(e), e);
        }
    }

    @Override
    public TargetSql describe(Connection connection, TablePlan table) throws SQLException {
        return dialect.describe(connection, table).orElseThrow(() -> JdbcWriter.gone(table));
    }

    @Override
    public TargetWriter writer(SyncPlan plan) {
        return new JdbcWriter(endpoint, dialect, plan);
    }

    static Refusal refusal(SQLException error) {
        Fault fault = SqlFaults.ofTarget(error);
        return new Refusal("target.connection", fault.message(), fault.mend());
    }
}

package dev.tidemark.core.target;

import dev.tidemark.core.compare.sql.TargetSql;
import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.plan.SchemaChange;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.plan.TargetTable;
import dev.tidemark.core.schema.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What differs between the databases that can be targets. Connections are handed over in autocommit. */
public interface Dialect {
    DatabaseUrl.Kind kind();

    /** See {@link SqlTarget#check}. */
    TargetCheck check(Connection connection, TablePlan table) throws SQLException;

    /** The same, for the table as it will be without its {@link #clashingIndexes}. */
    TargetCheck checkUnconstrained(Connection connection, TablePlan table) throws SQLException;

    /** See {@link ExistingTable#clashingIndexes}. Empty if the table is absent. */
    List<ExistingTable.UniqueIndex> clashingIndexes(Connection connection, TablePlan table) throws SQLException;

    /** See {@link SqlTarget#find}. Without this, a sync out of Kafka has to declare its columns. */
    default Optional<ExistingTable<Column>> find(Connection connection, TablePlan table) throws SQLException {
        return Optional.empty();
    }

    boolean isSourceTable(Connection connection, Endpoint source, TablePlan table) throws SQLException;

    /** The same for two connections only if they lead to one table. It need not exist. */
    String addressOf(Connection connection, TargetTable table) throws SQLException;

    /** Empty if the table is absent. */
    Optional<CopyLabel.Contents> contents(Connection connection, TablePlan table) throws SQLException;

    /** Sets the table's comment to one that needs no quoting. */
    void comment(Connection connection, TablePlan table, String comment) throws SQLException;

    /** Also renews its {@link CopyLabel}. Other writers may be doing the same at the same time. */
    void createIfAbsent(Connection connection, TablePlan table) throws SQLException;

    /** See {@link SqlTarget#reshape}. */
    void reshape(Connection connection, TablePlan table, SchemaChange change) throws SQLException;

    /** Empty if the table is absent. Throws a {@link Refusal} if it is no longer fit for the rows. */
    Optional<TableWriter> open(Connection connection, TablePlan table) throws SQLException;

    /** The table as a comparison sees it. Empty if it is absent. */
    Optional<TargetSql> describe(Connection connection, TablePlan table) throws SQLException;

    /** Whether the error is a deadlock or a lock timeout, after which the same work can be tried again. */
    boolean isLockConflict(SQLException error);

    /** Called after a lock conflict. Ends sessions of writers that were cut off but still hold rows of the table. */
    void endLostSessions(Connection connection, TablePlan table) throws SQLException;

    /** Whether the error is about a row's values. */
    boolean rejectsRow(SQLException error);
}

package dev.tidemark.core.target;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.plan.SchemaChange;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.plan.TargetTable;

/** Where tables are synced to, as planning sees it. The defaults suit a target that has no schema of its own. */
public interface Target {
    /** Throws a {@code Refusal} if the table's rows could not all arrive unchanged. Changes nothing. */
    TargetCheck check(TablePlan table);

    /** Throws a {@code Refusal} if the target table is the source table itself, under whatever address. */
    default void checkApartFrom(Endpoint source, TablePlan table) {}

    /**
     * Alters the target table, if there is one, to take rows with the columns of {@code table}. Throws a {@code Refusal}
     * if that could lose values, and a {@code FaultException} if the database does not do it.
     */
    default void reshape(TablePlan table, SchemaChange change) {}

    /** Does not connect yet. */
    default Session session() {
        return this::check;
    }

    /** Checks and prepares many tables over one connection. */
    interface Session extends AutoCloseable {
        TargetCheck check(TablePlan table);

        default boolean exists(TablePlan table) {
            return check(table).exists();
        }

        /** Whether the table has rows, and is not known to be an earlier copy of the same ones. */
        default boolean holdsOtherRows(TablePlan table) {
            return false;
        }

        /** The same in two sessions only if they mean one table. */
        default String addressOf(TargetTable table) {
            return table.toString();
        }

        /** Creates the table if it is absent. Failures are {@code FaultException}s. */
        default void create(TablePlan table) {}

        @Override
        default void close() {}
    }
}

package dev.tidemark.core.sink;

import dev.tidemark.core.model.plan.Deletes;
import dev.tidemark.core.model.plan.TablePlan;
import java.util.Optional;

/**
 * The comment by which a table is known as Tidemark's copy of certain rows. It goes with the table, so it outlasts the
 * sync, and a table that someone else makes under the same name has none.
 */
public final class CopyLabel {
    private static final String PREFIX = "Tidemark copy ";

    /** What a table shows of whose it is. The comment is empty if it has none. */
    public record Contents(String comment, boolean hasRows) {}

    private CopyLabel() {}

    /** It holds nothing that needs quoting. Empty for rows that are not those of a table. */
    public static String of(TablePlan table) {
        return table.target().copyOf() == null ? "" : PREFIX + table.target().copyOf();
    }

    public static boolean holdsOtherRows(Contents found, TablePlan table) {
        return found.hasRows() && (found.comment().isEmpty() || !found.comment().equals(of(table)));
    }

    /**
     * The comment that a table is to get, if another. An empty one is labelled, and one that is about to get other rows
     * too loses its label, unless the earlier ones are to be removed, as after a change of filter.
     */
    public static Optional<String> renewed(Contents found, TablePlan table) {
        boolean labelled = found.comment().startsWith(PREFIX);
        boolean ours = labelled || found.comment().isEmpty();
        boolean replaced = labelled
                && table.target().deletes() != Deletes.IGNORE
                && !table.target().withOrigin();
        String wanted = holdsOtherRows(found, table) && !replaced ? "" : of(table);
        return ours && !wanted.equals(found.comment()) ? Optional.of(wanted) : Optional.empty();
    }
}

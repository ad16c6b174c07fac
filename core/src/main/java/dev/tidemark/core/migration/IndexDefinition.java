package dev.tidemark.core.migration;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index with all that is needed to make one like it. */
record IndexDefinition(String name, Kind kind, List<Part> parts) {

    enum Kind {
        PLAIN,
        UNIQUE,
        FULLTEXT,
        SPATIAL
    }

    /**
     * @param column null for an expression
     * @param prefix how much of the start of a value is indexed; 0 for all of it
     */
    record Part(@Nullable String column, int prefix, boolean descending) {}

    /** Whether a table that has this index has no need of the other. */
    boolean covers(IndexDefinition other) {
        return (kind == other.kind || (kind == Kind.UNIQUE && other.kind == Kind.PLAIN))
                && columns().equals(other.columns());
    }

    List<String> columns() {
        return parts.stream().map(part -> String.valueOf(part.column())).toList();
    }
}

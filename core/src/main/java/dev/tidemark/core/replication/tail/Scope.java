package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.batch.Key;
import java.util.List;

/** The rows that a query asks for. */
public sealed interface Scope permits Range, Scope.Keys, Scope.UpTo {
    record Keys(List<Key> keys) implements Scope {}

    /** The lowest keys. */
    record UpTo(Key key) implements Scope {}
}

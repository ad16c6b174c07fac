package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.replication.tail.TableReads.View;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The lowest keys of a table, which are loaded before its {@link Survey} has ended. A transaction could commit there
 * behind the load and before the survey comes to it, so the page's row hashes are kept until then. Immutable.
 */
public final class FirstPage {
    private final Key upTo;
    private final RowHashes before;

    private FirstPage(Key upTo, RowHashes before) {
        this.upTo = upTo;
        this.before = before;
    }

    /** To be called before the load reads these keys. */
    public static FirstPage listed(TableReads reads, TailSettings settings, Key upTo) {
        return new FirstPage(upTo, RowHashes.listed(reads, new Scope.UpTo(upTo), settings.coverage()));
    }

    public Key upTo() {
        return upTo;
    }

    /**
     * Has the tail ask by key for the page's rows that have changed since, and that no poll would find.
     *
     * @param surveyed may count such a row as delivered, and must be final
     */
    public TailPosition withChanges(TailPosition surveyed, TableReads reads, TailSettings settings) {
        List<Image> changed = reads.allImages(new Scope.UpTo(upTo), settings.coverage(), View.COMMITTED)
                .flatMap(page -> page.images().stream())
                .filter(image ->
                        !before.holds(image) && !surveyed.ahead().range().contains(image.offset()))
                .toList();
        Map<Key, OpenRow> open = new LinkedHashMap<>();
        surveyed.openRows().forEach(row -> open.put(row.key(), row));
        changed.forEach(image -> open.merge(
                image.key(),
                new OpenRow(image.key(), image.offset(), null),
                (known, any) -> new OpenRow(known.key(), known.offset(), null)));
        return surveyed.forgetting(changed).withOpenRows(List.copyOf(open.values()));
    }

    public void write(DataOutput out) throws IOException {
        upTo.write(out);
        before.write(out);
    }

    public static FirstPage read(DataInput in) throws IOException {
        return new FirstPage(Key.read(in), RowHashes.read(in));
    }
}

package dev.tidemark.core.replication.tail;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.replication.tail.TableReads.View;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The lowest keys of a table, which are loaded before its {@link Survey} has ended. A transaction could commit there
 * behind the load and before the survey comes to it, so the page's row hashes are kept until then. Immutable.
 */
public final class FirstPage {
    /** A page with the highest offset of its rows. */
    public record Listed(FirstPage page, @Nullable BigInteger highestOffset) {}

    private final Key upTo;
    private final RowHashes before;

    private FirstPage(Key upTo, RowHashes before) {
        this.upTo = upTo;
        this.before = before;
    }

    /**
     * To be called before the load reads these keys. It needs no index on the offset.
     *
     * @param start whose rows ahead the load leaves out. If it is not known yet, the load is to copy all listed rows
     */
    public static Listed list(TableReads reads, TailSettings settings, Key upTo, @Nullable TailPosition start) {
        List<Image> images = images(reads, settings, upTo).stream()
                .filter(image -> start == null || !start.ahead().range().contains(image.offset()))
                .toList();
        BigInteger highest = images.stream()
                .map(Image::offset)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new Listed(new FirstPage(upTo, RowHashes.of(images)), highest);
    }

    public Key upTo() {
        return upTo;
    }

    /**
     * Tells the tail what the target has of this page. It will ask by key for the rows that have changed since and that no
     * poll would find, and its polls will pass over those that are unchanged.
     *
     * @param surveyed may count a changed row as delivered, and must be final
     */
    public TailPosition addTo(TailPosition surveyed, TableReads reads, TailSettings settings) {
        Map<Boolean, List<Image>> byAhead = images(reads, settings, upTo).stream()
                .collect(partitioningBy(image -> surveyed.ahead().range().contains(image.offset())));
        List<Image> loadedAhead =
                requireNonNull(byAhead.get(true)).stream().filter(before::holds).toList();
        List<Image> changed = requireNonNull(byAhead.get(false)).stream()
                .filter(image -> !before.holds(image))
                .toList();
        Map<Key, OpenRow> open = new LinkedHashMap<>();
        surveyed.openRows().forEach(row -> open.put(row.key(), row));
        changed.forEach(image -> open.merge(
                image.key(),
                new OpenRow(image.key(), image.offset(), null),
                (known, any) -> new OpenRow(known.key(), known.offset(), null)));
        return surveyed.forgetting(changed)
                .withOpenRows(List.copyOf(open.values()))
                .recorded(loadedAhead);
    }

    private static List<Image> images(TableReads reads, TailSettings settings, Key upTo) {
        return reads.allImages(new Scope.UpTo(upTo), settings.coverage(), View.COMMITTED)
                .flatMap(page -> page.images().stream())
                .toList();
    }

    public void write(DataOutput out) throws IOException {
        upTo.write(out);
        before.write(out);
    }

    public static FirstPage read(DataInput in) throws IOException {
        return new FirstPage(Key.read(in), RowHashes.read(in));
    }
}

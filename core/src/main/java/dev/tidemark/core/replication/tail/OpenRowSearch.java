package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import dev.tidemark.core.replication.tail.TableReads.View;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the rows of open transactions: those that an uncommitted read shows and a later committed read does not. */
final class OpenRowSearch {
    /**
     * @param crowded whether the range has more of them than there was room for
     * @param next where the search goes on; null if it has ended
     * @param listings the uncommitted and then the committed page that it compared
     */
    record Found(
            List<OpenRow> openRows,
            boolean crowded,
            @Nullable Cursor next,
            List<RowPage> listings) {}

    /** @param committed the keys that have a new committed image */
    record Revisited(List<OpenRow> stillOpen, List<Key> committed) {}

    private final TableReads reads;
    private final Coverage whole;
    private final int mostOpenRows;

    OpenRowSearch(TableReads reads, TailSettings settings) {
        this.reads = reads;
        this.whole = settings.coverage();
        this.mostOpenRows = settings.limits().openRows();
    }

    /** The known open rows, and after them those in one page of the range. */
    Found inPage(Range range, @Nullable Cursor after, Coverage coverage, List<OpenRow> known) {
        RowPage page = reads.images(range, after, coverage, View.UNCOMMITTED);
        RowPage committedPage = reads.images(range, after, coverage, View.UNFILTERED);
        Set<Image> committed = new HashSet<>(committedPage.images());
        Map<Key, OpenRow> open = new LinkedHashMap<>();
        known.forEach(row -> open.put(row.key(), row));
        List<OpenRow> suspects = new ArrayList<>();
        for (Image image : page.only(image -> !committed.contains(image)).images()) {
            if (open.computeIfPresent(image.key(), (key, row) -> new OpenRow(key, image.offset(), row.committedHash()))
                    == null) {
                suspects.add(new OpenRow(image.key(), image.offset(), null));
            }
        }
        // A row that merely changed between the two reads looks the same, so each is asked for again.
        for (int from = 0; from < suspects.size() && open.size() <= mostOpenRows; from += mostOpenRows) {
            List<OpenRow> part = suspects.subList(from, Math.min(suspects.size(), from + mostOpenRows));
            revisit(part).stillOpen().forEach(row -> open.put(row.key(), row));
        }
        boolean crowded = open.size() > mostOpenRows;
        return new Found(
                open.values().stream().limit(mostOpenRows).toList(),
                crowded,
                crowded ? null : page.next(),
                List.of(page, committedPage));
    }

    /** By key, because a rollback to a savepoint can give a row an offset that is no longer watched. */
    Revisited revisit(List<OpenRow> rows) {
        Scope keys = new Scope.Keys(rows.stream().map(OpenRow::key).toList());
        Map<Key, Image> allUncommitted = byKey(keys, View.UNCOMMITTED);
        Map<Key, Image> allCommitted = byKey(keys, View.UNFILTERED);
        List<OpenRow> stillOpen = new ArrayList<>();
        List<Key> changed = new ArrayList<>();
        for (OpenRow row : rows) {
            Image uncommitted = allUncommitted.get(row.key());
            Image committed = allCommitted.get(row.key());
            Long committedHash = committed == null ? null : committed.hash();
            if (committedHash != null && !committedHash.equals(row.committedHash())) {
                changed.add(row.key());
            }
            if (!Objects.equals(uncommitted, committed)) {
                stillOpen.add(new OpenRow(
                        row.key(), uncommitted == null ? row.offset() : uncommitted.offset(), committedHash));
            }
        }
        return new Revisited(stillOpen, changed);
    }

    private Map<Key, Image> byKey(Scope keys, View view) {
        return reads.allImages(keys, whole, view)
                .flatMap(page -> page.images().stream())
                .collect(Collectors.toMap(Image::key, image -> image, (one, same) -> same));
    }
}

package dev.tidemark.core.tail;

import dev.tidemark.core.tail.TableReads.Coverage;
import dev.tidemark.core.tail.TableReads.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads that take several statements. */
final class Scans {
    private static final int MOST_RANGES = 64;

    private final TableReads reads;
    private final TailSettings settings;
    private final Runnable beforeRead;

    Scans(TableReads reads, TailSettings settings) {
        this(reads, settings, () -> {});
    }

    /** @param beforeRead may send rows: nothing that was read is waiting to be sent then */
    Scans(TableReads reads, TailSettings settings, Runnable beforeRead) {
        this.reads = reads;
        this.beforeRead = beforeRead;
        this.settings = settings;
    }

    /** Each page is read only when the one before has been consumed. */
    Iterable<Page> rows(Scope scope) {
        return pages(after -> reads.rows(scope, after, settings.coverage()));
    }

    /** Pages come without their values as long as all their images are known. */
    Iterable<Page> rowsOnceUnknown(Range range, Predicate<Image> known) {
        AtomicBoolean allKnown = new AtomicBoolean(true);
        return pages(after -> {
            if (allKnown.get()) {
                Page page = reads.images(range, after, settings.coverage(), View.COMMITTED);
                if (page.images().stream().allMatch(known)) {
                    return page;
                }
                allKnown.set(false);
            }
            return reads.rows(range, after, settings.coverage());
        });
    }

    Iterable<Page> images(Scope scope, View view) {
        return images(scope, settings.coverage(), view);
    }

    Iterable<Page> images(Scope scope, Coverage coverage, View view) {
        return pages(after -> reads.images(scope, after, coverage, view));
    }

    Prints prints(Range range) {
        Prints prints = Prints.EMPTY;
        for (Page page : images(range, View.COMMITTED)) {
            prints = prints.plus(Prints.of(page.images()));
        }
        return prints;
    }

    /** Committed ones, in statements of bounded size, since each holds a snapshot and a metadata lock while it runs. */
    Map<Range, Digest> digests(List<Stretch> stretches) {
        Map<Range, Digest> digests = new HashMap<>();
        for (List<Range> group : groups(stretches, settings.limits().stretchRows())) {
            beforeRead.run();
            digests.putAll(digests(group, settings.coverage(), View.COMMITTED));
        }
        return digests;
    }

    /** In one statement, with nothing before it. */
    Map<Range, Digest> digests(List<Range> group, Coverage coverage, View view) {
        Map<Range, Digest> digests = new HashMap<>();
        List<Digest> answers = group.isEmpty() ? List.of() : reads.digests(group, coverage, view);
        for (int i = 0; i < answers.size(); i++) {
            digests.put(group.get(i), answers.get(i));
        }
        return digests;
    }

    /** The ranges of the stretches, in their order, as many together as one statement may sum. */
    static List<List<Range>> groups(List<Stretch> stretches, int mostRows) {
        List<List<Range>> groups = new ArrayList<>();
        List<Range> group = new ArrayList<>();
        long rows = 0;
        boolean closed = true;
        for (Stretch stretch : stretches) {
            if (closed || (rows > 0 && rows + stretch.rows() > mostRows)) {
                group = new ArrayList<>();
                groups.add(group);
                rows = 0;
            }
            group.add(stretch.range());
            rows += stretch.rows();
            // A large tie and what lies ahead of it can span all offsets, and MySQL then leaves the index aside.
            closed = group.size() == MOST_RANGES || stretch.rows() > mostRows / 2;
        }
        return groups;
    }

    private Iterable<Page> pages(Function<@Nullable Cursor, Page> page) {
        Function<@Nullable Cursor, Page> read = after -> {
            beforeRead.run();
            return page.apply(after);
        };
        return () -> Stream.iterate(
                        read.apply(null), Objects::nonNull, last -> last.last() ? null : read.apply(last.next()))
                .iterator();
    }
}

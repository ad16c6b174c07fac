package dev.tidemark.core.replication.tail;

import static java.util.Objects.requireNonNull;

import dev.tidemark.core.model.batch.Digest;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import dev.tidemark.core.replication.tail.TableReads.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares watched ranges with what was delivered of them, and delivers the rows that have arrived there late. */
final class Recheck {
    static final Duration RECENT = Duration.ofSeconds(3);

    private final TableReads reads;
    private final TailSettings settings;
    private final SettlingRules rules;
    private final RowEmitter emitter;
    private boolean lastLargeHadChanged;

    Recheck(TableReads reads, SettlingRules rules, RowEmitter emitter) {
        this.reads = reads;
        this.settings = rules.settings();
        this.rules = rules;
        this.emitter = emitter;
    }

    /** One step for as many ranges as one statement may sum. While rows flow these are few, so that no poll waits long. */
    List<Step> inSlices(List<WatchedRange> ranges, Function<List<Range>, List<Step>> work) {
        return WatchedRange.slices(
                        ranges,
                        isFlowing() ? settings.sliceRows() : settings.limits().rangeRows())
                .stream()
                .<Step>map(slice -> () -> work.apply(slice))
                .toList();
    }

    List<Step> of(List<WatchedRange> ranges) {
        return inSlices(ranges, slice -> {
            List<Range> changed = new ArrayList<>(emitter.position().current(slice));
            List<Range> summed =
                    changed.stream().filter(range -> !isLikelyChanged(range)).toList();
            List<Digest> digests =
                    summed.isEmpty() ? List.of() : reads.digests(summed, settings.coverage(), View.COMMITTED);
            for (int i = 0; i < summed.size(); i++) {
                if (confirms(summed.get(i), digests.get(i))) {
                    changed.remove(summed.get(i));
                }
            }
            return changed.stream()
                    .<Step>map(range -> () -> new Reread(emitter.position().watched(range)).take())
                    .toList();
        });
    }

    /**
     * While rows flow, this takes the index's word that no key has come into a large range. It can miss a row's second
     * update within one range, so it serves neither rule 3 nor a claim to have caught up.
     */
    List<Step> byIndex(List<WatchedRange> ranges) {
        return inSlices(
                ranges,
                slice -> of(slice.stream()
                        .map(emitter.position()::watched)
                        .filter(watched -> !(isFlowing() && isWorthListing(watched) && seemsUnchanged(watched)))
                        .toList()));
    }

    /** For the last rows of a poll, which are part of a watched range and so have no digest of their own. */
    void ofPart(Range part) {
        Predicate<Image> isLate = image -> emitter.position().watchesRowByRow(image.offset())
                && !emitter.position().holds(image);
        if (emitter.position().watchesRowByRow(part.high())
                && reads.images(part, null, settings.coverage(), View.COMMITTED).images().stream()
                        .anyMatch(isLate)) {
            emitter.deliver(reads.rows(part, null, settings.coverage()).only(isLate));
        }
    }

    /** Whether the range was delivered. It then gets its row hashes back, so that a change sends one row and not all. */
    boolean confirms(Range range, Digest committed) {
        WatchedRange watched = emitter.position().watched(range);
        boolean delivered = rules.isDelivered(watched, committed);
        if (delivered
                && !watched.hasHashes()
                && emitter.position().hashCount() + watched.rows()
                        <= settings.limits().hashes()) {
            RowHashes seen = RowHashes.listed(reads, watched.range(), settings.coverage());
            if (seen.digest().equals(committed)) {
                emitter.update(position -> position.changed(watched.range(), any -> seen));
            }
        }
        return delivered;
    }

    /**
     * Whether every listed row was delivered. If so, the range forgets the rows that have left it, which keep a busy
     * table's digests from ever agreeing.
     *
     * @param listings the committed one last
     */
    boolean confirmByListings(Range range, List<RowPage> listings) {
        WatchedRange before = emitter.position().watched(range);
        boolean delivered = isWorthListing(before)
                && listings.stream()
                        .allMatch(page -> page.last() && page.images().stream().allMatch(before.delivered()::holds));
        if (delivered) {
            RowHashes left = RowHashes.of(listings.get(listings.size() - 1).images());
            emitter.update(position -> position.changed(range, any -> left));
            lastLargeHadChanged = !rules.isDelivered(before, left.digest());
        }
        return delivered;
    }

    /** Listing rows costs the source no more than summing them, so a digest that will differ is wasted. */
    boolean isLikelyChanged(Range range) {
        return lastLargeHadChanged && isWorthListing(emitter.position().watched(range));
    }

    private boolean isFlowing() {
        return emitter.hadNewsWithin(RECENT.plus(settings.pollInterval()));
    }

    /** Where stamps are whole seconds, a row often changes and keeps its own, so the index says too little. */
    private boolean seemsUnchanged(WatchedRange watched) {
        return settings.isFineStamp(requireNonNull(watched.range().high()))
                && reads.allImages(watched.range(), Coverage.PAIR, View.COMMITTED)
                        .allMatch(page -> page.images().stream().allMatch(watched.delivered()::hasKeyOf));
    }

    /** Whether its rows cost far more than their statement, as without an index they never do, and are not too many. */
    private boolean isWorthListing(WatchedRange watched) {
        int rows = watched.delivered().size();
        return settings.indexed()
                && watched.range().high() != null
                && rows > settings.edgeRows()
                && rows < settings.recentRows();
    }

    /** Reads a range a page at a time. Mostly its rows have only left for newer offsets, so values are read on demand. */
    private final class Reread implements Step {
        private final WatchedRange before;
        private final Range range;
        private RowHashes unseen;
        private boolean needsValues;
        private @Nullable Cursor after;

        Reread(WatchedRange before) {
            this.before = before;
            this.range = before.range();
            this.unseen = before.delivered();
            this.needsValues = unseen.size() == 0;
            if (!before.hasHashes()) {
                emitter.update(position -> position.changed(range, any -> RowHashes.EMPTY));
            }
        }

        @Override
        public List<Step> take() {
            // A poll would split the range ahead, so that one is read in one step.
            do {
                deliverPage();
            } while (after != null && range.isAhead());
            if (after != null) {
                return List.of(this);
            }
            emitter.update(position -> position.changed(range, delivered -> delivered.without(unseen)));
            if (isWorthListing(before)) {
                lastLargeHadChanged = !rules.isDelivered(
                        before, emitter.position().watched(range).delivered().digest());
            }
            return List.of();
        }

        private void deliverPage() {
            RowPage page = needsValues ? null : reads.images(range, after, settings.coverage(), View.COMMITTED);
            if (page == null || !page.images().stream().allMatch(emitter.position()::holds)) {
                needsValues = true;
                page = reads.rows(range, after, settings.coverage());
            }
            emitter.deliver(page);
            unseen = unseen.without(RowHashes.of(page.images()));
            after = page.next();
        }
    }
}

package dev.tidemark.core.tail;

import dev.tidemark.core.offset.SourceClock;
import dev.tidemark.core.tail.TableReads.View;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One look at watched stretches: it delivers what arrived in them late, and settles those that the rules allow. */
final class Look {
    private final TailSettings settings;
    private final SettlingRules rules;
    private final Scans scans;
    private final Scans unbrokenScans;
    private final Breaks breaks;
    private final Sweep sweep;
    private final Courier courier;
    private final Map<Range, Digest> committed = new HashMap<>();
    private boolean foundChange;
    private boolean lastLargeHadChanged;

    Look(TableReads reads, TailSettings settings, SettlingRules rules, Courier courier, Breaks breaks) {
        this.settings = settings;
        this.rules = rules;
        this.scans = new Scans(reads, settings, breaks.poll());
        this.unbrokenScans = new Scans(reads, settings);
        this.sweep = new Sweep(reads, settings, courier, breaks);
        this.breaks = breaks;
        this.courier = courier;
    }

    boolean foundChange() {
        return foundChange;
    }

    /** After a search: whether it met no transaction that had written. */
    boolean foundNothingOpen() {
        return sweep.disturbed().isEmpty() && courier.position().openRows().isEmpty();
    }

    /**
     * @param now a moment before any of the look's reads
     * @param searchAnyway whether to search for open rows though no stretch could settle
     */
    void atAllUnsettled(SourceClock clock, Instant now, boolean caughtUp, boolean searchAnyway) {
        TailPosition position = courier.position();
        List<Stretch> watched = new ArrayList<>(position.polledUnsettled());
        if (caughtUp && !settings.fixed()) {
            watched.add(position.ahead());
        }
        // A row that can move may hide an old offset behind any higher one, so all of those must be in view.
        List<Stretch> old = watched.stream()
                .filter(stretch -> caughtUp || settings.fixed())
                .filter(stretch -> rules.isOld(stretch, position.offset(), clock, now))
                .toList();
        if (!old.isEmpty() || searchAnyway) {
            sweep.search(old, watched, searchAnyway);
            committed.putAll(sweep.committed());
        }
        List<OpenRow> open = sweep.met();
        Set<Range> settling = old.stream()
                .filter(stretch -> rules.isNothingOpen(stretch, open, sweep.crowded(), now))
                .map(Stretch::range)
                .collect(Collectors.toSet());
        inTurn(watched, range -> {
            boolean settles = settling.contains(range);
            // A transaction that ended during the search may have committed after the digest was taken.
            bringUpToDate(range, settles && sweep.disturbed().contains(range));
            if (settles) {
                courier.update(next -> next.without(range));
            }
        });
    }

    void at(List<Stretch> stretches) {
        inTurn(stretches, range -> bringUpToDate(range, false));
    }

    /** Each digest is taken as late as can be, as it ages with every update. */
    private void inTurn(List<Stretch> stretches, Consumer<Range> work) {
        breaks.inSlices(stretches, slice -> {
            sum(courier.position().asTheyAreNow(slice));
            slice.forEach(work);
        });
    }

    private void sum(List<Range> ranges) {
        List<Range> lacking = ranges.stream()
                .filter(range -> !committed.containsKey(range)
                        && !isLikelyChanged(courier.position().stretch(range)))
                .toList();
        committed.putAll(scans.digests(lacking, settings.coverage(), View.COMMITTED));
    }

    private void bringUpToDate(Range watched, boolean digestIsStale) {
        breaks.poll().run();
        // The next look sees what a poll has split off.
        Range range = courier.position().asItIsNow(watched);
        sum(List.of(range));
        Stretch stretch = courier.position().stretch(range);
        Digest found = committed.get(range);
        if (found == null || !rules.isDelivered(stretch, found) || digestIsStale) {
            foundChange = true;
            // A poll could cost the stretch its prints, and it would go out again though it may not have changed.
            reread(range, found == null ? unbrokenScans : scans);
        } else if (stretch.delivered().prints() == null
                && courier.position().printCount() + stretch.rows()
                        <= settings.limits().prints()) {
            // With prints, the next change in this stretch sends one row and not all. A poll would outdate them.
            Delivered seen = Delivered.of(unbrokenScans.prints(range));
            if (seen.digest().equals(stretch.delivered().digest())) {
                replace(range, seen);
            }
        }
        if (isLarge(stretch)) {
            lastLargeHadChanged = !rules.isDelivered(
                    stretch, courier.position().stretch(range).delivered().digest());
        }
    }

    /** Listing rows costs the source no more than summing them, so a digest that will differ is wasted. */
    private boolean isLikelyChanged(Stretch stretch) {
        return lastLargeHadChanged && isLarge(stretch) && stretch.rows() < settings.unbrokenRows();
    }

    /** Whether its rows cost far more than the statement that reads them. Without an index, they never do. */
    private boolean isLarge(Stretch stretch) {
        return settings.indexed() && !stretch.isAhead() && stretch.delivered().printCount() > settings.sliceRows() / 10;
    }

    private void reread(Range range, Scans preferred) {
        Prints vanished = courier.position().stretch(range).delivered().prints();
        if (vanished == null) {
            vanished = Prints.EMPTY;
            replace(range, Delivered.NOTHING);
        }
        // What lies ahead must keep its range until this is done.
        Scans reading = range.isAhead() ? unbrokenScans : preferred;
        // Mostly, rows have only left for newer offsets.
        Iterable<Page> pages = vanished.size() == 0
                ? reading.rows(range)
                : reading.rowsOnceUnknown(range, image -> courier.position().holds(image));
        for (Page page : pages) {
            courier.deliver(page);
            vanished = vanished.without(Prints.of(page.images()));
        }
        replace(range, courier.position().stretch(range).delivered().without(vanished));
    }

    private void replace(Range range, Delivered delivered) {
        courier.update(position -> position.changed(range, stretch -> stretch.with(delivered)));
    }
}

package dev.tidemark.core.replication.tail;

import static java.util.function.Predicate.not;

import dev.tidemark.core.model.batch.Digest;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import dev.tidemark.core.replication.tail.TableReads.Status;
import dev.tidemark.core.replication.tail.TableReads.View;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A recheck of all watched ranges, which also settles those that the rules allow. For rule 2 it first compares an
 * uncommitted and a committed digest of each range, and searches for open rows where the two differ.
 */
final class Settling {
    private final TableReads reads;
    private final TailSettings settings;
    private final SettlingRules rules;
    private final RowEmitter emitter;
    private final Recheck recheck;

    /** The ranges whose last comparison showed nothing open and all delivered. They need no other recheck. */
    private final Set<Range> confirmed = new HashSet<>();

    /** At each offset where they were met: a statement may have written more in a range after its row has moved on. */
    private final Set<OpenRow> met = new HashSet<>();

    /** The ranges with more open rows than are remembered. */
    private final List<Range> crowded = new ArrayList<>();

    private boolean digestsDiffered;

    Settling(TableReads reads, SettlingRules rules, RowEmitter emitter, Recheck recheck) {
        this.reads = reads;
        this.settings = rules.settings();
        this.rules = rules;
        this.emitter = emitter;
        this.recheck = recheck;
    }

    /** After a search: whether it met no transaction that had written. */
    boolean foundNothingOpen() {
        return !digestsDiffered && emitter.position().openRows().isEmpty();
    }

    /**
     * @param now a moment before the status was read
     * @param exact whether the young ranges too must be left with nothing undelivered
     * @param thorough whether every range is searched for open rows, even if none could settle
     */
    Step begin(Status status, Instant now, boolean caughtUp, boolean exact, boolean thorough) {
        TailPosition position = emitter.position();
        List<WatchedRange> all = new ArrayList<>(position.polledUnsettled());
        if (caughtUp && !settings.fixed()) {
            all.add(position.ahead());
        }
        SourceClock clock = status.clock().after(status.hiddenWrites().negated());
        // A row that can move may hide an old offset behind any higher one, so all of those must be in view.
        List<WatchedRange> old = all.stream()
                .filter(watched -> caughtUp || settings.fixed())
                .filter(watched -> rules.isOld(watched, position.offset(), clock, now.minus(status.hiddenWrites())))
                .toList();
        List<WatchedRange> whole = exact ? all : old;
        met.addAll(position.openRows());
        return () -> List.of(
                () -> old.isEmpty() && !thorough ? List.of() : search(old, all, thorough),
                // Only now, as a transaction that ended during the search may have committed after its range's digest.
                () -> recheck.of(apartFrom(confirmed, whole)),
                () -> recheck.byIndex(apartFrom(
                        confirmed, all.stream().filter(not(whole::contains)).toList())),
                Step.of(() -> old.stream()
                        .filter(watched -> rules.isNothingOpen(watched, met, crowded, now))
                        .forEach(watched -> emitter.update(latest -> latest.without(watched.range())))));
    }

    /**
     * Of young ranges only the open rows that moved there matter, and the offset's index shows those. It is searched
     * before and after the old ranges, so that one move in between, up or down, hides no row.
     */
    private List<Step> search(List<WatchedRange> old, List<WatchedRange> all, boolean thorough) {
        Coverage whole = settings.coverage();
        if (settings.fixed()) {
            return compare(whole, old);
        }
        if (thorough || !settings.indexed() || compare(whole, all).size() == 1) {
            // An open row may have moved to a range that the first pass was done with.
            return List.of(() -> compare(whole, all), () -> digestsDiffered ? compare(whole, all) : List.of());
        }
        return List.of(
                () -> compareIndexApartFrom(List.of()),
                // What polls have split off meanwhile is young, and left to the last pass.
                () -> recheck.inSlices(
                        withoutCostlyYoung(all, old),
                        slice -> slice.stream().allMatch(recheck::isLikelyChanged)
                                ? slice.stream()
                                        .map(range -> findOpenRows(range, whole, null))
                                        .toList()
                                : compareSlice(whole, emitter.position().current(slice))),
                () -> compareIndexApartFrom(old));
    }

    /** The index cannot show a row that has moved back to its committed offset, as is likely only for NULL. */
    private List<WatchedRange> withoutCostlyYoung(List<WatchedRange> all, List<WatchedRange> old) {
        List<WatchedRange> young = all.stream()
                .filter(watched -> watched.range().high() != null && !old.contains(watched))
                .toList();
        boolean cheap = WatchedRange.rowsOf(young) <= settings.limits().rangeRows();
        return cheap ? all : all.stream().filter(not(young::contains)).toList();
    }

    /** Upwards to an open end, so that no row outruns it by taking new stamps. Ranges polled meanwhile come last. */
    private List<Step> compareIndexApartFrom(List<WatchedRange> spared) {
        Set<Range> done = new HashSet<>(spared.stream().map(WatchedRange::range).toList());
        List<WatchedRange> polled = apartFrom(done, emitter.position().polled());
        polled.forEach(watched -> done.add(watched.range()));
        return List.of(
                () -> compare(Coverage.PAIR, polled),
                () -> compare(Coverage.PAIR, apartFrom(done, emitter.position().ranges())));
    }

    private List<Step> compare(Coverage coverage, List<WatchedRange> ranges) {
        return recheck.inSlices(ranges, slice -> compareSlice(coverage, slice));
    }

    private List<Step> compareSlice(Coverage coverage, List<Range> slice) {
        // Back to back, since a row that is updated in between costs a search too.
        List<Digest> uncommitted = reads.digests(slice, coverage, View.UNCOMMITTED);
        List<Digest> unfiltered = reads.digests(slice, coverage, View.UNFILTERED);
        boolean canConfirm = canConfirm(coverage);
        if (canConfirm) {
            slice.forEach(confirmed::remove);
        }
        List<Step> searches = new ArrayList<>();
        for (int i = 0; i < slice.size(); i++) {
            if (!uncommitted.get(i).equals(unfiltered.get(i))) {
                digestsDiffered = true;
                searches.add(findOpenRows(slice.get(i), coverage, null));
            } else if (canConfirm && recheck.confirms(slice.get(i), unfiltered.get(i))) {
                confirmed.add(slice.get(i));
            }
        }
        return searches;
    }

    private Step findOpenRows(Range range, Coverage coverage, @Nullable Cursor after) {
        return () -> {
            var found = new OpenRowSearch(reads, settings)
                    .inPage(range, after, coverage, emitter.position().openRows());
            emitter.update(position -> position.withOpenRows(found.openRows()));
            if (canConfirm(coverage) && after == null && recheck.confirmByListings(range, found.listings())) {
                confirmed.add(range);
            } else {
                confirmed.remove(range);
            }
            met.addAll(found.openRows());
            if (found.crowded()) {
                crowded.add(range);
            }
            return found.next() == null ? List.of() : List.of(findOpenRows(range, coverage, found.next()));
        };
    }

    /** Whether the search's committed reads are those of a recheck too. */
    private boolean canConfirm(Coverage coverage) {
        return coverage == settings.coverage() && !reads.hasFilter();
    }

    private static List<WatchedRange> apartFrom(Set<Range> others, List<WatchedRange> ranges) {
        return ranges.stream()
                .filter(watched -> !others.contains(watched.range()))
                .toList();
    }
}

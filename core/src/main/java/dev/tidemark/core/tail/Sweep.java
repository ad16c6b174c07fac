package dev.tidemark.core.tail;

import static java.util.function.Predicate.not;

import dev.tidemark.core.tail.TableReads.Coverage;
import dev.tidemark.core.tail.TableReads.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** One look's search for open rows: it compares two views of each stretch, and walks those in which they differ. */
final class Sweep {
    private final TailSettings settings;
    private final Courier courier;
    private final Breaks breaks;
    private final Scans scans;
    private final OpenRowSearch search;
    private final boolean filtered;
    private final Map<Range, Digest> committed = new HashMap<>();
    private final Set<Range> disturbed = new HashSet<>();
    private final Set<OpenRow> met = new HashSet<>();
    private final List<Range> crowded = new ArrayList<>();

    Sweep(TableReads reads, TailSettings settings, Courier courier, Breaks breaks) {
        this.settings = settings;
        this.courier = courier;
        this.breaks = breaks;
        this.scans = new Scans(reads, settings);
        this.search = new OpenRowSearch(reads, settings, breaks.poll());
        this.filtered = reads.hasFilter();
    }

    /** The digests that the search took on its way, and that can serve rule 3. */
    Map<Range, Digest> committed() {
        return committed;
    }

    /** The ranges in which the views differed. */
    Set<Range> disturbed() {
        return disturbed;
    }

    /**
     * The open rows, at each offset where they were met. One that has moved on still holds the stretch it left, as its
     * statement may have written more there after that was searched.
     */
    List<OpenRow> met() {
        return List.copyOf(met);
    }

    /** The ranges with more open rows than are remembered. */
    List<Range> crowded() {
        return crowded;
    }

    /**
     * Adds the open rows of the old stretches to the position. Of the young ones only the rows that moved there matter,
     * and the offset's index shows those. It is searched before and after, so that one move in between, up or down,
     * hides no row.
     *
     * @param thorough whether young stretches are to be searched as old ones are, however many rows they have
     */
    void search(List<Stretch> old, List<Stretch> watched, boolean thorough) {
        met.addAll(courier.position().openRows());
        if (settings.fixed()) {
            pass(settings.coverage(), old);
        } else if (thorough
                || !settings.indexed()
                || Scans.groups(watched, breaks.rowsBetween()).size() == 1) {
            pass(settings.coverage(), watched);
            if (!disturbed.isEmpty()) {
                // An open row may have moved to a stretch that the first walk was done with.
                pass(settings.coverage(), watched);
            }
        } else {
            List<Stretch> whole = withoutCostlyYoung(watched, old);
            passOverIndex(List.of());
            // What polls have split off meanwhile is young, and left to the last pass.
            breaks.inSlices(
                    whole,
                    slice -> compare(settings.coverage(), courier.position().asTheyAreNow(slice)));
            passOverIndex(old);
        }
    }

    /** The index cannot show a row that has moved back to its committed offset, as is likely only for NULL. */
    private List<Stretch> withoutCostlyYoung(List<Stretch> watched, List<Stretch> old) {
        List<Stretch> young = watched.stream()
                .filter(stretch -> stretch.range().high() != null && !old.contains(stretch))
                .toList();
        return young.stream().mapToLong(Stretch::rows).sum()
                        <= settings.limits().stretchRows()
                ? watched
                : watched.stream().filter(stretch -> !young.contains(stretch)).toList();
    }

    /** With those that polls have added since the look began. */
    private List<Stretch> unsettledApartFrom(List<Stretch> others) {
        List<Range> ranges = others.stream().map(Stretch::range).toList();
        return courier.position().stretches().stream()
                .filter(stretch -> !ranges.contains(stretch.range()))
                .toList();
    }

    /**
     * Upwards to an open end, so that no row outruns it by taking new stamps. What lay ahead at its start has filled by
     * then, and is read as the stretches that polls have made of it.
     */
    private void passOverIndex(List<Stretch> spared) {
        List<Stretch> polled = unsettledApartFrom(spared).stream()
                .filter(not(Stretch::isAhead))
                .toList();
        pass(Coverage.PAIR, polled);
        pass(
                Coverage.PAIR,
                unsettledApartFrom(
                        Stream.concat(spared.stream(), polled.stream()).toList()));
    }

    private void pass(Coverage coverage, List<Stretch> stretches) {
        breaks.inSlices(stretches, slice -> compare(coverage, slice));
    }

    private void compare(Coverage coverage, List<Range> group) {
        // Back to back: a row that is updated in between costs a walk too.
        Map<Range, Digest> uncommitted = scans.digests(group, coverage, View.UNCOMMITTED);
        Map<Range, Digest> unfiltered = scans.digests(group, coverage, View.UNFILTERED);
        if (!filtered && coverage == settings.coverage()) {
            committed.putAll(unfiltered);
        }
        for (Range range : group) {
            if (!Objects.equals(uncommitted.get(range), unfiltered.get(range))) {
                disturbed.add(range);
                var found = search.find(range, coverage, courier.position().openRows());
                courier.update(position -> position.withOpenRows(found.openRows()));
                met.addAll(found.openRows());
                if (found.crowded()) {
                    crowded.add(range);
                }
            }
        }
    }
}

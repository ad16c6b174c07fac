package dev.tidemark.core.tail;

import java.util.ArrayList;
import java.util.List;

/**
 * Fits a survey to a target in which a repeat shows. A load cannot tell the tail which images it has sent, so the
 * newest rows, which may still change under it, are left to the tail. The other unsettled rows get a hash each.
 */
public final class ExactStart {
    private static final int STRETCHES_LEFT_TO_TAIL = 3;

    /** The position travels to its reader in one message, which Flink bounds at ten megabytes. */
    private static final int MOST_PRINTS = 500_000;

    private ExactStart() {}

    public static Survey.Baseline of(Survey.Baseline surveyed, TableReads reads, TailSettings settings) {
        TailPosition position = surveyed.position();
        List<Stretch> all = position.stretches();
        int kept = keptStretches(all, settings);
        long leftToTail =
                all.subList(kept, all.size()).stream().mapToLong(Stretch::rows).sum();
        List<Stretch> stretches = new ArrayList<>(all.subList(0, kept));
        long room = Math.min(MOST_PRINTS, settings.limits().prints());
        for (int i = kept - 1; i >= 0; i--) {
            Stretch stretch = stretches.get(i);
            if (stretch.rows() > 0 && stretch.rows() <= room) {
                room -= stretch.rows();
                stretches.set(i, stretch.with(Delivered.of(new Scans(reads, settings).prints(stretch.range()))));
            }
        }
        stretches.add(position.ahead().with(Range.above(all.get(kept).range().low())));
        return new Survey.Baseline(position.withStretches(stretches), Math.max(0, surveyed.rows() - leftToTail));
    }

    /** How many of the lowest stretches stay with the load. */
    private static int keptStretches(List<Stretch> all, TailSettings settings) {
        long room = (long) STRETCHES_LEFT_TO_TAIL * settings.limits().stretchRows();
        int kept = all.size() - 1;
        for (int i = kept - 1; i >= 0; i--) {
            Stretch stretch = all.get(i);
            room -= stretch.rows();
            if (room < 0 || !stretch.range().adjoins(all.get(i + 1).range())) {

                break;
            }
            if (!isFull(stretch, settings)) {
                kept = i;
            }
        }
        return kept;
    }

    /** No row can come into such a stretch. */
    private static boolean isFull(Stretch stretch, TailSettings settings) {
        return settings.fixed() && stretch.range().isFilledBy(stretch.rows());
    }
}

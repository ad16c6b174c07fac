package dev.tidemark.core.tail;

import java.util.List;
import java.util.function.Consumer;

/**
 * What a look makes way for, so that a long one holds up neither new rows nor those that are only just late.
 *
 * @param poll runs between reads
 * @param glance runs only between stretches, as it may bring one up to date
 * @param rowsBetween the most rows that one statement sums, unless a single stretch has more
 */
record Breaks(Runnable poll, Runnable glance, int rowsBetween) {
    static Breaks none(TailSettings settings) {
        return new Breaks(() -> {}, () -> {}, settings.limits().stretchRows());
    }

    /** Takes a break before each slice. The poll comes last, so that the next digest finds the position fresh. */
    void inSlices(List<Stretch> stretches, Consumer<List<Range>> work) {
        for (List<Range> slice : Scans.groups(stretches, rowsBetween)) {
            glance.run();
            poll.run();
            work.accept(slice);
        }
    }
}

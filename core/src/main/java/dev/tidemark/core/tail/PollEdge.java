package dev.tidemark.core.tail;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the last rows of a poll again, one poll later. The transactions that were under way at that poll have their
 * rows there. It only makes those come sooner: no stretch settles by it.
 */
final class PollEdge {
    private final TailSettings settings;
    private final Scans scans;
    private final Courier courier;
    private @Nullable BigInteger belowNextEdge;
    private @Nullable Range ofLastPoll;
    private @Nullable Range ofPollBefore;

    PollEdge(TableReads reads, TailSettings settings, Courier courier) {
        this.settings = settings;
        this.scans = new Scans(reads, settings);
        this.courier = courier;
        this.belowNextEdge = courier.position().offset();
    }

    /** Once the page is in the position. */
    void polled(Page page) {
        List<Image> images = page.images();
        int rowsBelowEdge = images.size() - Math.max(1, settings.edgeRows());
        for (int i = 0; i < rowsBelowEdge; i++) {
            // A range cannot begin inside a tie.
            if (!Objects.equals(images.get(i).offset(), images.get(i + 1).offset())) {
                belowNextEdge = images.get(i).offset();
            }
        }
        if (page.last()) {
            pollEnded();
        }
    }

    void pollEnded() {
        BigInteger high = courier.position().offset();
        ofPollBefore = ofLastPoll;
        ofLastPoll = belowNextEdge == null || belowNextEdge.equals(high) ? null : Range.between(belowNextEdge, high);
        belowNextEdge = high;
    }

    /** Not while a stretch is being brought up to date. */
    void readAgain() {
        Range range = ofPollBefore;
        if (range != null && settings.indexed() && isKnownRowByRow(range)) {
            scans.rowsOnceUnknown(range, image -> courier.position().holds(image))
                    .forEach(courier::deliver);
        }
    }

    /** Elsewhere, rows that have gone out would look new. A large tie is left to the looks, which take breaks. */
    private boolean isKnownRowByRow(Range range) {
        BigInteger reached = Objects.requireNonNull(range.low());
        for (Stretch stretch : courier.position().polledUnsettled()) {
            if (stretch.range().contains(reached.add(BigInteger.ONE))
                    && stretch.delivered().prints() != null
                    && stretch.rows() < settings.unbrokenRows()) {
                reached = Objects.requireNonNull(stretch.range().high());
            }
        }
        return !range.contains(reached.add(BigInteger.ONE));
    }
}

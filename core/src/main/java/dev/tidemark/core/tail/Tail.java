package dev.tidemark.core.tail;

import static java.util.Objects.requireNonNull;

import dev.tidemark.core.batch.Key;
import dev.tidemark.core.batch.RowBatch;
import dev.tidemark.core.fault.Warning;
import dev.tidemark.core.offset.SourceClock;
import dev.tidemark.core.tail.TableReads.Status;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one table. All its rows come from committed reads, made one after another and sent in that order, so an older
 * image never follows a newer one.
 */
public final class Tail {
    private static final Duration RECENT = Duration.ofSeconds(3);
    private static final Duration LONGEST_REST_OF_BUSY_LOOKS = Duration.ofSeconds(40);
    private static final int MOST_PAGES_WITHIN_LOOK = 4;

    /**
     * What one round found.
     *
     * @param caughtUp whether all that the round saw has been sent
     *
     * @param position holds once all that has been sent is in the target
     * @param completeBelow by the source's clock alone, no row can still come with a lower stamp; see {@link #keepTime}
     */
    public record Round(
            Instant startedAt,
            boolean caughtUp,
            @Nullable BigInteger sourceOffset,
            TailPosition position,
            List<Warning> warnings,
            @Nullable Regression regression,
            @Nullable BigInteger completeBelow) {}

    private final TableReads reads;
    private final TailSettings settings;
    private final SettlingRules rules;
    private final InstantSource time;
    private final TailPosition from;
    private final WorkClock work;
    private final Courier courier;
    private final OffsetWatch watch;

    private final Pace looks;
    private final Pace glances;
    private PollEdge edge;
    private Instant polledAt = Instant.MIN;
    private boolean pollCaughtUp;
    private boolean polledWithinLook;
    private Instant glancedAt;
    private boolean hasLookedAhead;
    private boolean keepsTime;
    private @Nullable BigInteger completeBelow;
    /** The table's hint before the last round that delivered all that was committed, late rows too. */
    private @Nullable String deliveredToken;

    private @Nullable Status lastStatus;
    private Instant statusAt = Instant.MIN;

    public Tail(TableReads reads, TailSettings settings, TailPosition from, Outlet outlet, InstantSource time) {
        this(reads, settings, new SettlingRules(settings), from, outlet, time);
    }

    Tail(
            TableReads reads,
            TailSettings settings,
            SettlingRules rules,
            TailPosition from,
            Outlet outlet,
            InstantSource time) {
        this.reads = reads;
        this.settings = settings;
        this.rules = rules;
        this.time = time;
        this.from = from;
        this.work = new WorkClock(time);
        this.glancedAt = time.instant();
        this.courier = new Courier(
                Upkeep.doubted(from, settings),
                outlet,
                time,
                work,
                settings.limits().prints());
        this.watch = new OffsetWatch(reads, settings);
        this.edge = new PollEdge(reads, settings, courier);
        this.looks = new Pace(settings.pollInterval(), LONGEST_REST_OF_BUSY_LOOKS);
        this.glances = new Pace(settings.pollInterval(), RECENT);
    }

    /** Polls one page, and looks again at what is unsettled if that is due. */
    public Round round() {
        return round(null);
    }

    /** The same, given the table's settled hint as of a moment before now, if it has one. */
    public Round round(@Nullable String token) {
        Instant startedAt = time.instant();
        Status status = reads.status();
        lastStatus = status;
        statusAt = time.instant();
        courier.update(position ->
                watch.observe(status, position).withLowestLiveStamp(settings.lowestLiveStamp(status.clock())));
        poll(status);
        boolean caughtUp = pollCaughtUp;
        polledWithinLook = false;
        deliverWhatWasOpen();
        boolean looksAtAll = looks.isDue(time.instant()) || (caughtUp && !hasLookedAhead);
        if (looksAtAll) {
            hasLookedAhead |= caughtUp;
            paced(looks, this::glanceWithinLook, look -> {
                boolean timing = keepsTime && caughtUp;
                look.atAllUnsettled(status.clock(), startedAt, caughtUp, timing);
                if (timing && look.foundNothingOpen()) {
                    completeBelow = settings.lowestLiveStamp(status.clock());
                }
            });
        } else {
            catchJustLateRows();
        }
        courier.update(position -> Upkeep.tidied(position, settings, time.instant()));
        deliveredToken = caughtUp && looksAtAll ? token : deliveredToken;
        return outcome(startedAt, caughtUp && pollCaughtUp, status);
    }

    /**
     * Stands in for a round, without a query. Empty unless nothing has been committed since all was delivered, no
     * stretch can settle, and no row is open, as a rollback leaves the hint as it is.
     *
     * @param asOf when the token was read
     */
    public Optional<Round> idleRound(@Nullable String token, Instant asOf) {
        if (token == null || !token.equals(deliveredToken)) {
            return Optional.empty();
        }
        TailPosition position = courier.position();
        Status status = requireNonNull(lastStatus);
        Instant now = time.instant();
        SourceClock clock = status.clock().after(Duration.between(statusAt, now));
        boolean hasWork = keepsTime
                || !position.openRows().isEmpty()
                || position.polledUnsettled().stream()
                        .anyMatch(stretch -> rules.isOld(stretch, position.offset(), clock, now));
        return hasWork ? Optional.empty() : Optional.of(outcome(asOf, true, status));
    }

    /** Goes on from the table's highest offset, if that lies below the position's. */
    public void rewind() {
        BigInteger highest = reads.status().highest();
        BigInteger offset = courier.position().offset();
        boolean fell = offset != null && (highest == null || highest.compareTo(offset) < 0);
        courier.update(position -> fell ? position.rewoundTo(highest, time.instant()) : position.asRegressed(false));
        watch.rewound();
        edge = new PollEdge(reads, settings, courier);
    }

    /** An offset that was set by hand may lie above all rows, and that is then no sign of a table that started over. */
    public void wasMovedTo(@Nullable BigInteger offset) {
        watch.wasMovedTo(offset);
    }

    /**
     * A quiet table's newest stamps never settle, so a watermark needs {@link Round#completeBelow}. That costs each look
     * at a quiet table one more query. Nor may rows be sent again out of doubt, as a restored job would open windows for
     * them that it had closed. Call this before the first round.
     */
    public void keepTime() {
        keepsTime = true;
        trustPosition();
    }

    /** Sends no row again out of doubt, for a target in which a repeat shows. Call this before the first round. */
    public void trustPosition() {
        courier.update(doubted -> Upkeep.trusted(from, settings));
    }

    /** The pause after a round that caught up. The round's look has used up part of it. */
    public Duration untilNextPoll() {
        Duration left = Duration.between(time.instant(), polledAt.plus(settings.pollInterval()));
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** Makes the next round that catches up look at all that is unsettled, whether that is due or not. */
    public void lookSoon() {
        hasLookedAhead = false;
    }

    /** Sends these rows as they are now, whatever the target is believed to hold. Gives their number. */
    public int sendAgain(List<Key> keys) {
        int sent = 0;
        for (Page page : new Scans(reads, settings).rows(new Scope.Keys(keys))) {
            courier.deliverAgain(page);
            sent += page.images().size();
        }
        return sent;
    }

    /** Sends a batch that removes these rows. One that comes back as it was is then delivered again. */
    public void sendRemoval(RowBatch removal, List<Key> keys) {
        courier.deliverRemoval(
                removal, keys.stream().map(key -> new Image(key, null, 0)).toList());
    }

    private Round outcome(Instant startedAt, boolean caughtUp, Status status) {
        TailPosition position = courier.position();
        return new Round(
                startedAt,
                caughtUp,
                status.highest(),
                position,
                watch.warnings(position),
                watch.regression(position),
                completeBelow);
    }

    private void poll(Status status) {
        pollCaughtUp = pollOnePage(status);
        polledAt = time.instant();
    }

    private void pollIfDue() {
        if (time.instant().isBefore(polledAt.plus(settings.pollInterval()))) {
            return;
        }
        polledWithinLook = true;
        work.aside(() -> {
            Status status = reads.status();
            poll(status);
            for (int pages = 1; !pollCaughtUp && pages < MOST_PAGES_WITHIN_LOOK; pages++) {
                poll(status);
            }
        });
    }

    private boolean pollOnePage(Status status) {
        TailPosition position = courier.position();
        Cursor cursor = position.cursor();
        if (cursor == null && !position.ahead().range().contains(status.highest())) {
            edge.pollEnded();
            return true;
        }
        Range unread = Range.between(cursor == null ? position.offset() : null, settings.present(status.clock()));
        Page page = reads.rows(unread, cursor, settings.coverage());
        courier.deliverPolled(page, settings.unique());
        edge.polled(page);
        if (page.last() && reads.hasFilter()) {
            passFilteredRows(status);
        }
        return page.last();
    }

    /** Otherwise every poll would search again through all that was written since the last row that matched. */
    private void passFilteredRows(Status status) {
        BigInteger present = settings.present(status.clock());
        BigInteger top = present != null && Range.above(present).contains(status.highest())
                ? reads.below(present, 0)
                : status.highest();
        if (top == null || !courier.position().ahead().range().contains(top)) {
            return;
        }
        // The newest offsets may stay in use for long, and must not hold back those below them.
        BigInteger belowLive = settings.unique()
                ? null
                : reads.below(Objects.requireNonNullElse(rules.liveFrom(top, status.clock()), top), 0);
        Instant now = time.instant();
        courier.update(position ->
                position.passedOver(belowLive, settings.unique(), now).passedOver(top, settings.unique(), now));
    }

    private void deliverWhatWasOpen() {
        List<OpenRow> open = courier.position().openRows();
        if (open.isEmpty()) {
            return;
        }
        var revisited = new OpenRowSearch(reads, settings).revisit(open);
        if (!revisited.committed().isEmpty()) {
            for (Page page : new Scans(reads, settings).rows(new Scope.Keys(revisited.committed()))) {
                // Restored, a position that still waited for these rows would send them again.
                courier.update(position -> position.withOpenRows(revisited.after(page, position.openRows())));
                courier.deliver(page);
            }
        }
        courier.update(position -> position.withOpenRows(revisited.stillOpen()));
    }

    /** Most late rows are only just late, and need not wait for a costly look at everything. */
    private void catchJustLateRows() {
        if (!pollCaughtUp) {
            return;
        }
        if (glances.isDue(time.instant())) {
            glance();
        } else {
            edge.readAgain();
        }
    }

    private void glance() {
        List<Stretch> recent = recentStretches();
        glancedAt = time.instant();
        paced(glances, () -> {}, look -> look.at(recent));
    }

    /** At most once for each poll, so that a short look has none. */
    private void glanceWithinLook() {
        if (polledWithinLook) {
            polledWithinLook = false;
            work.aside(this::catchJustLateRows);
        }
    }

    /** Back to the last glance, however long that has rested, as far as there is room. */
    private List<Stretch> recentStretches() {
        Instant since = Collections.min(List.of(glancedAt, time.instant().minus(RECENT)))
                .minus(settings.pollInterval());
        List<Stretch> unsettled = courier.position().polledUnsettled();
        List<Stretch> recent = new ArrayList<>();
        long room = settings.unbrokenRows();
        for (int i = unsettled.size() - 1; i >= 0; i--) {
            Stretch stretch = unsettled.get(i);
            if (stretch.lastNewsAt().isAfter(since) && stretch.rows() < room) {
                room -= stretch.rows();
                recent.add(0, stretch);
            }
        }
        return recent;
    }

    private void paced(Pace pace, Runnable glance, Consumer<Look> task) {
        Look look = new Look(reads, settings, rules, courier, breaks(glance));
        Duration cost = work.costOf(() -> task.accept(look));
        boolean quiet =
                !look.foundChange() && courier.position().openRows().isEmpty() && !hadNewsWithin(settings.settleTime());
        pace.done(time.instant(), cost, quiet);
    }

    /** A quiet table gains nothing from breaks, and a look that keeps time must have seen every stretch. */
    private Breaks breaks(Runnable glance) {
        if (keepsTime || !hadNewsWithin(settings.settleTime())) {
            return Breaks.none(settings);
        }
        boolean flowing = hadNewsWithin(RECENT.plus(settings.pollInterval()));
        return new Breaks(
                this::pollIfDue,
                glance,
                flowing ? settings.sliceRows() : settings.limits().stretchRows());
    }

    private boolean hadNewsWithin(Duration period) {
        Instant since = time.instant().minus(period);
        return courier.position().stretches().stream()
                .anyMatch(stretch -> stretch.lastNewsAt().isAfter(since));
    }
}

package dev.tidemark.core.replication.tail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.replication.tail.TableReads.Status;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows one table in rounds: a poll, and then steps of rechecks until the next poll is due. All its rows come from
 * committed reads, made one after another and sent in that order, so an older image never follows a newer one.
 */
public final class Tail {

    /**
     * What one round found.
     *
     * @param caughtUp whether all that the round saw has been sent
     * @param position holds once all that has been sent is in the target
     * @param completeBelow by the source's clock alone, no row can still come with a lower stamp; see {@link Output#EVENT_TIME}
     */
    public record Round(
            Instant startedAt,
            boolean caughtUp,
            @Nullable BigInteger sourceOffset,
            TailPosition position,
            List<Warning> warnings,
            @Nullable Regression regression,
            @Nullable BigInteger completeBelow) {}

    /** What the rows are for. */
    public enum Output {
        /** A target in which a repeat does not show. After a restore, rows are sent again where there is doubt. */
        UPSERTS,
        /** A target in which it does, so the position is trusted. */
        APPENDS,
        /**
         * Windows, which a repeat would open again. A quiet table's newest stamps never settle, so their watermark
         * needs {@link Round#completeBelow}, which costs each recheck one more query.
         */
        EVENT_TIME
    }

    private static final int ROUND_PER_POLL = 5;
    private static final Duration LONGEST_ROUND = Duration.ofSeconds(1);

    private final TableReads reads;
    private final TailSettings settings;
    private final SettlingRules rules;
    private final InstantSource time;
    private final boolean keepsTime;
    private final RowEmitter emitter;
    private final OffsetWatch watch;
    private final Recheck recheck;
    private final RecheckQueue queue;

    /** Whether a recheck of all ranges must end before the tail counts as caught up. */
    private boolean awaitsRecheck = true;

    /** The last rows of the last poll. The transactions that were under way then have their rows among these. */
    private @Nullable Range edge;

    private Instant nextPoll = Instant.EPOCH;
    private @Nullable BigInteger completeBelow;
    private @Nullable Status lastStatus;
    private Instant statusAt = Instant.MIN;

    /** The table's hint before the last recheck that delivered all that was committed. */
    private @Nullable String deliveredToken;

    public Tail(
            TableReads reads,
            TailSettings settings,
            Output output,
            TailPosition from,
            Outlet outlet,
            InstantSource time) {
        this(reads, new SettlingRules(settings), output, from, outlet, time);
    }

    Tail(TableReads reads, SettlingRules rules, Output output, TailPosition from, Outlet outlet, InstantSource time) {
        this.reads = reads;
        this.settings = rules.settings();
        this.rules = rules;
        this.time = time;
        this.keepsTime = output == Output.EVENT_TIME;
        TailPosition start = Upkeep.restored(from, settings, output == Output.UPSERTS);
        this.emitter = new RowEmitter(start, outlet, time, settings.limits().hashes());
        this.watch = new OffsetWatch(reads, settings);
        this.recheck = new Recheck(reads, rules, emitter);
        this.queue = new RecheckQueue(settings, emitter, time);
    }

    public Round round() {
        return round(null);
    }

    /**
     * Takes one round.
     *
     * @param token the table's settled hint as of a moment before now, if it has one
     */
    public Round round(@Nullable String token) {
        Instant startedAt = time.instant();
        Status status = reads.status();
        emitter.update(position -> watch.observe(lastStatus, status, position)
                .withLowestLiveStamp(settings.lowestLiveStamp(status.clock())));
        lastStatus = status;
        statusAt = time.instant();
        Range lastEdge = edge;
        boolean caughtUp = poll(status);
        deliverWhatWasOpen();
        // A watermark speaks for every range, so no poll may add one before its recheck has ended.
        Instant end = keepsTime ? Instant.MAX : caughtUp ? endOfRechecks(startedAt) : Instant.MIN;
        if (lastEdge != null) {
            recheck.ofPart(lastEdge);
        }
        scheduleRechecks(status, startedAt, caughtUp, token);
        queue.workUntil(end);
        if (queue.isEmpty()) {
            emitter.update(position -> Upkeep.tidied(position, settings, time.instant()));
        }
        return outcome(startedAt, caughtUp && !awaitsRecheck, status);
    }

    /**
     * Stands in for a round, without a query. Empty unless nothing has been committed since all was delivered, no range
     * can settle, and no row is open, as a rollback leaves the hint as it is.
     *
     * @param asOf when the token was read
     */
    public Optional<Round> idleRound(@Nullable String token, Instant asOf) {
        if (token == null || !token.equals(deliveredToken)) {
            return Optional.empty();
        }
        TailPosition position = emitter.position();
        Status status = requireNonNull(lastStatus);
        Instant now = time.instant();
        SourceClock clock = status.clock().after(Duration.between(statusAt, now));
        boolean hasWork = keepsTime
                || !queue.isEmpty()
                || !position.openRows().isEmpty()
                || position.polledUnsettled().stream()
                        .anyMatch(watched -> rules.isOld(watched, position.offset(), clock, now));
        return hasWork ? Optional.empty() : Optional.of(outcome(asOf, true, status));
    }

    /** Goes on from the table's highest offset, if that lies below the position's. */
    public void rewind() {
        BigInteger highest = reads.status().highest();
        BigInteger offset = emitter.position().offset();
        boolean fell = offset != null && (highest == null || highest.compareTo(offset) < 0);
        emitter.update(position -> fell ? position.rewoundTo(highest, time.instant()) : position.asRegressed(false));
        watch.rewound();
        recheckAll();
    }

    /** An offset that was set by hand may lie above all rows, and that is then no sign of a table that started over. */
    public void wasMovedTo(@Nullable BigInteger offset) {
        watch.wasMovedTo(offset);
    }

    /** The pause after a round that caught up. The round's rechecks have used up part of it. */
    public Duration untilNextPoll() {
        Duration left = Duration.between(time.instant(), nextPoll);
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** No round counts as caught up until a recheck of all ranges that begins from now on has ended. */
    public void recheckAll() {
        queue.clear();
        awaitsRecheck = true;
    }

    /** Sends these rows as they are now, whatever the target is believed to hold. Gives their number. */
    public int sendAgain(List<Key> keys) {
        int sent = 0;
        for (RowPage page : rowsOf(keys)) {
            TailPosition position = emitter.position();
            // A range without row hashes may count these rows already, and must not count them twice.
            List<Image> counted =
                    page.only(image -> position.watchesRowByRow(image.offset())).images();
            emitter.send(page.rows(), position.forgetting(page.images()).recorded(counted));
            sent += page.images().size();
        }
        return sent;
    }

    /** Sends a batch that removes these rows. One that comes back as it was is then delivered again. */
    public void sendRemoval(RowBatch removal, List<Key> keys) {
        List<Image> gone = keys.stream().map(key -> new Image(key, null, 0)).toList();
        emitter.send(removal, emitter.position().forgetting(gone));
    }

    /** Each poll adds ranges. Where polls are slow beside their pause, rechecks need more time than that to keep up. */
    private Instant endOfRechecks(Instant startedAt) {
        Duration needed = Duration.between(startedAt, time.instant()).multipliedBy(ROUND_PER_POLL);
        Instant end = startedAt.plus(needed.compareTo(LONGEST_ROUND) < 0 ? needed : LONGEST_ROUND);
        return end.isAfter(nextPoll) ? end : nextPoll;
    }

    private Round outcome(Instant startedAt, boolean caughtUp, Status status) {
        TailPosition position = emitter.position();
        return new Round(
                startedAt,
                caughtUp,
                status.highest(),
                position,
                watch.warnings(position),
                watch.regression(position),
                completeBelow);
    }

    /** Reads one page beyond the position. Gives whether that was the last. */
    private boolean poll(Status status) {
        TailPosition before = emitter.position();
        Cursor cursor = before.cursor();
        RowPage page = new RowPage(List.of(), null, true);
        if (cursor != null || before.ahead().range().contains(status.highest())) {
            Range unread = Range.between(cursor == null ? before.offset() : null, settings.present(status.clock()));
            page = reads.rows(unread, cursor, settings.coverage());
            emitter.send(emitter.unknown(page).rows(), before.afterPoll(page, settings.unique(), time.instant()));
            if (page.last() && reads.hasFilter()) {
                passFilteredRows(status);
            }
        }
        nextPoll = time.instant().plus(settings.pollInterval());
        int belowEdge = page.images().size() - 1 - Math.max(1, settings.edgeRows());
        BigInteger low =
                belowEdge < 0 ? before.offset() : page.images().get(belowEdge).offset();
        BigInteger high = emitter.position().offset();
        edge = page.last() && settings.indexed() && low != null && !low.equals(high) ? Range.between(low, high) : null;
        return page.last();
    }

    /** Otherwise every poll would search again through all that was written since the last row that matched. */
    private void passFilteredRows(Status status) {
        BigInteger top = settings.highestPresent(status, reads);
        if (top == null || !emitter.position().ahead().range().contains(top)) {
            return;
        }
        // The newest offsets may stay in use for long, and must not hold back those below them.
        BigInteger belowLive = settings.unique()
                ? null
                : reads.below(requireNonNullElse(settings.liveFrom(top, status.clock()), top), 0);
        Instant now = time.instant();
        emitter.update(position ->
                position.passedOver(belowLive, settings.unique(), now).passedOver(top, settings.unique(), now));
    }

    private void deliverWhatWasOpen() {
        List<OpenRow> open = emitter.position().openRows();
        List<OpenRow> stillOpen = new ArrayList<>();
        // The changes of a first page can be more keys than a statement may hold.
        int most = settings.limits().openRows();
        for (int from = 0; from < open.size(); from += most) {
            var revisited =
                    new OpenRowSearch(reads, settings).revisit(open.subList(from, Math.min(open.size(), from + most)));
            if (!revisited.committed().isEmpty()) {
                rowsOf(revisited.committed()).forEach(emitter::deliver);
            }
            stillOpen.addAll(revisited.stillOpen());
        }
        emitter.update(position -> position.withOpenRows(stillOpen));
    }

    private Iterable<RowPage> rowsOf(List<Key> keys) {
        return () -> RowPage.all(after -> reads.rows(new Scope.Keys(keys), after, settings.coverage()))
                .iterator();
    }

    private void scheduleRechecks(Status status, Instant startedAt, boolean caughtUp, @Nullable String token) {
        if (queue.isAllDue(caughtUp && awaitsRecheck)) {
            boolean timing = keepsTime && caughtUp;
            var settling = new Settling(reads, rules, emitter, recheck);
            boolean exact = awaitsRecheck || token != null || timing;
            queue.addAll(settling.begin(status, startedAt, caughtUp, exact, timing), () -> {
                awaitsRecheck &= !caughtUp;
                deliveredToken = caughtUp ? token : deliveredToken;
                if (timing && settling.foundNothingOpen()) {
                    completeBelow = settings.lowestLiveStamp(status.clock());
                }
            });
        } else if (caughtUp) {
            queue.addRecentIfDue(recheck);
        }
    }
}

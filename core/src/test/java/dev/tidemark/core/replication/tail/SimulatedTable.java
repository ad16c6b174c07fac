package dev.tidemark.core.replication.tail;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tidemark.core.model.batch.Digest;
import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.offset.Epoch;
import dev.tidemark.core.model.offset.SourceClock;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.replication.tail.TableReads.Coverage;
import dev.tidemark.core.replication.tail.TableReads.Status;
import dev.tidemark.core.replication.tail.TableReads.View;
import dev.tidemark.core.source.ChangeHints;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A table in memory, with committed and uncommitted rows. Other sessions run before each read. */
final class SimulatedTable implements TableReads, InstantSource {
    record Row(int key, BigInteger offset, int version) {}

    /** For indexed stamps in milliseconds, with ranges that a few hundred rows fill. */
    static final TailSettings STAMPS = new TailSettings(
            new Epoch(Duration.ofMillis(1)),
            false,
            false,
            false,
            true,
            Duration.ofSeconds(20),
            Duration.ofSeconds(1),
            new TailSettings.Limits(100_000, 100, 500));

    static final TableName NAME = new TableName("db", "t");
    static final List<Column> COLUMNS = Stream.of("key", "version")
            .map(name -> new Column(name, "int", null, null, false, false, false))
            .toList();

    final Map<Integer, Row> committed = new HashMap<>();
    final Map<Integer, Row> uncommitted = new HashMap<>();
    Instant now = Instant.parse("2026-03-01T12:00:00Z");
    Runnable otherSessions = () -> {};
    boolean filtered;

    /** What most of a source's work goes into. */
    long rowsHashedWhole;

    Instant lastCommit = now;
    private final int pageRows;

    SimulatedTable(int pageRows) {
        this.pageRows = pageRows;
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public boolean hasFilter() {
        return filtered;
    }

    /** As MySQL gives it: the second of the last commit. */
    ChangeHints hints() {
        var hint = new ChangeHints.Hint(
                "" + lastCommit.getEpochSecond(), lastCommit.getEpochSecond() < now.getEpochSecond());
        return new ChangeHints(now, Map.of(NAME, hint));
    }

    /** As a job does it: with no query while the hint shows no change. */
    Tail.Round roundOf(Tail tail) {
        String token = hints().settledToken(NAME);
        return tail.idleRound(token, now).orElseGet(() -> tail.round(token));
    }

    boolean matches(Row row) {
        return !filtered || row.version() % 3 == 0;
    }

    @Override
    public Status status() {
        otherSessions.run();
        BigInteger highest = offsets().max(Comparator.naturalOrder()).orElse(null);
        return new Status(highest, SourceClock.utc(now));
    }

    @Override
    public RowPage rows(Scope scope, Cursor after, Coverage coverage) {
        List<Row> rows = page(scope, after, View.COMMITTED);
        var batch = new RowBatch.Builder(NAME, COLUMNS, RowBatch.Kind.UPSERT, 0);
        for (Row row : rows) {
            batch.add(bytes(row.key()));
            batch.add(bytes(row.version()));
        }
        return new RowPage(images(rows, coverage), batch.build(), rows.size() < pageRows);
    }

    @Override
    public RowPage images(Scope scope, Cursor after, Coverage coverage, View view) {
        List<Row> rows = page(scope, after, view);
        return new RowPage(images(rows, coverage), null, rows.size() < pageRows);
    }

    @Override
    public List<Digest> digests(List<Range> ranges, Coverage coverage, View view) {
        otherSessions.run();
        List<Row> rows = seen(view).toList();
        return ranges.stream()
                .map(range -> rows.stream()
                        .filter(row -> range.contains(row.offset()))
                        .map(row -> new Digest(1, hash(row, coverage)))
                        .reduce(Digest.EMPTY, Digest::plus))
                .toList();
    }

    @Override
    public BigInteger below(BigInteger offset, int skippedRows) {
        otherSessions.run();
        return offsets()
                .filter(other -> other.compareTo(offset) < 0)
                .sorted(Comparator.reverseOrder())
                .skip(skippedRows)
                .findFirst()
                .orElse(null);
    }

    @Override
    public boolean seemsWithin(Range range, long rows) {
        return offsets().filter(range::contains).count() <= rows;
    }

    @Override
    public BigInteger nextId() {
        return null;
    }

    static int number(byte[] digits) {
        return Integer.parseInt(new String(digits, US_ASCII));
    }

    private List<Row> page(Scope scope, Cursor after, View view) {
        otherSessions.run();
        Comparator<Row> byKey = Comparator.comparing(Row::key);
        Comparator<Row> order = scope instanceof Range range && !range.nulls()
                ? Comparator.comparing(Row::offset).thenComparing(byKey)
                : byKey;
        Row cursor = after == null ? null : new Row(number(after.key().part(0)), after.offset(), 0);
        return seen(view)
                .filter(row -> scope instanceof Range range
                        ? range.contains(row.offset())
                        : scope instanceof Scope.UpTo first
                                ? row.key() <= number(first.key().part(0))
                                : ((Scope.Keys) scope).keys().contains(new Key(bytes(row.key()))))
                .filter(row -> cursor == null || order.compare(row, cursor) > 0)
                .sorted(order)
                .limit(pageRows)
                .toList();
    }

    private Stream<Row> seen(View view) {
        Map<Integer, Row> rows = new HashMap<>(committed);
        if (view == View.UNCOMMITTED) {
            rows.putAll(uncommitted);
        }
        return rows.values().stream().filter(row -> view != View.COMMITTED || matches(row));
    }

    private Stream<BigInteger> offsets() {
        return committed.values().stream().map(Row::offset).filter(Objects::nonNull);
    }

    private List<Image> images(List<Row> rows, Coverage coverage) {
        return rows.stream()
                .map(row -> new Image(new Key(bytes(row.key())), row.offset(), hash(row, coverage)))
                .toList();
    }

    private long hash(Row row, Coverage coverage) {
        rowsHashedWhole += coverage == Coverage.ROW ? 1 : 0;
        long pair = new SplittableRandom(((long) row.key() << 32) ^ Objects.hashCode(row.offset())).nextLong();
        return coverage == Coverage.PAIR ? pair : new SplittableRandom(pair + row.version()).nextLong();
    }

    static byte[] bytes(int number) {
        return Integer.toString(number).getBytes(US_ASCII);
    }
}

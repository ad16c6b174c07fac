package dev.tidemark.core.source;

import dev.tidemark.core.model.batch.HeapBudget;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.plan.SyncPlan;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.report.ReaderReport;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one page of committed rows into a batch. The page is read whole, so a slow target never holds a query open. */
public final class RowQuery {
    /** Reads the extra expressions of one row. */
    @FunctionalInterface
    public interface Extras<T> {
        T read(ResultSet row, int firstColumn) throws SQLException;
    }

    /**
     * A page, with one extra for each row if any was asked for.
     *
     * @param last whether no row follows
     * @param lastRowStart where its last row begins in the batch's data
     */
    public record Result<T>(RowBatch rows, List<T> extras, boolean last, int lastRowStart) {}

    private static final HeapBudget HEAP = HeapBudget.OF_PROCESS;

    private final SourceLink link;
    private final TablePlan table;
    private final List<String> values;
    private final PageSize size;
    private final Throttle throttle;
    private final Consumer<ReaderReport.Query> observer;
    private int lastBytes;

    /** Whether the next row is large, or may be as it follows one. Such rows are read one at a time. */
    private boolean large;

    /**
     * For one thread.
     *
     * @param readers how many read at once, and so share the sync's limit on rows a second
     */
    public RowQuery(
            SourceLink link, SyncPlan sync, TablePlan table, int readers, Consumer<ReaderReport.Query> observer) {
        Integer limit = sync.limits().rowsPerSecond();
        double rate = limit == null ? Double.POSITIVE_INFINITY : (double) limit / readers;
        this.throttle = link.throttle().orElseGet(() -> new Throttle(rate));
        this.link = link;
        this.table = table;
        this.values = table.columns().stream().map(Syntax.of(table)::value).toList();
        this.size = new PageSize((int) Math.min(sync.batchRows(), Math.ceil(rate)));
        this.observer = observer;
    }

    /** Without extras, which is faster. */
    public <T> Result<T> read(Sql where, String order, RowBatch.Kind kind) {
        return read(where, order, kind, List.of(), null);
    }

    public <T> Result<T> read(
            Sql where, String order, RowBatch.Kind kind, List<String> extras, @Nullable Extras<T> reader) {
        boolean alone = large;
        int limit = alone ? 1 : size.rows();
        String selects = String.join(
                ", ", Stream.concat(values.stream(), extras.stream()).toList());
        Sql sql = Sql.of("SELECT " + selects)
                .then(new SourceSql(table).fromMatching(where))
                .then(" ORDER BY " + order + Syntax.of(table).limit(limit));
        throttle.await();
        Instant began;
        Result<T> result;
        try (HeapBudget.Read read = HEAP.read(alone)) {
            began = Instant.now();
            large = false;
            result = link.query(sql, rows -> collect(rows, limit, alone, kind, reader));
            large |= read.gave(result.rows()) && !result.last();
        }
        if (large && result.rows().rows() == 0) {
            return read(where, order, kind, extras, reader);
        }
        Instant ended = Instant.now();
        throttle.charge(result.rows().rows());
        if (result.rows().rows() > 0) {
            SourceMarks.requireUnchanged(link, table);
        }
        lastBytes = result.last() || large ? 0 : result.rows().size();
        size.learn(result.rows().rows(), result.rows().size());
        observer.accept(new ReaderReport.Query(
                ended, Duration.between(began, ended).toMillis(), result.rows().rows()));
        return result;
    }

    private <T> Result<T> collect(
            ResultSet rows, int limit, boolean alone, RowBatch.Kind kind, @Nullable Extras<T> reader)
            throws SQLException {
        int columns = values.size();
        var batch = new RowBatch.Builder(table.source(), table.columns(), kind, lastBytes + lastBytes / 16);
        RowFeed feed = SourceEngines.of(table)
                .feed(rows, columns, reader != null, alone ? Integer.MAX_VALUE : HEAP.largestOrdinaryRow());
        List<T> extras = new ArrayList<>();
        int count = 0;
        int lastRowStart = 0;
        int mostBytes = PageSize.mostBytes();
        try (feed) {
            for (int start = 0; feed.addNext(batch); start = batch.size()) {
                lastRowStart = start;
                count++;
                if (reader != null) {
                    extras.add(reader.read(rows, columns + 1));
                }
                if (batch.size() >= mostBytes && count < limit) {
                    link.release();
                    return new Result<>(batch.build(), extras, false, lastRowStart);
                }
            }
        } catch (SQLException failure) {
            if (alone || !feed.metLargeRow(failure)) {
                throw failure;
            }
            large = true;
            link.release();
            return new Result<>(batch.build(), extras, false, lastRowStart);
        }
        return new Result<>(batch.build(), extras, count < limit, lastRowStart);
    }
}

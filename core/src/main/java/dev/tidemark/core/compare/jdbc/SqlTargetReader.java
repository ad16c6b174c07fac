package dev.tidemark.core.compare.jdbc;

import dev.tidemark.core.batch.Key;
import dev.tidemark.core.compare.sql.TargetSql;
import dev.tidemark.core.plan.TablePlan;
import dev.tidemark.core.reader.Bounds;
import dev.tidemark.core.reader.Depth;
import dev.tidemark.core.reader.RowHash;
import dev.tidemark.core.reader.TargetReader;
import dev.tidemark.core.source.Sql;
import dev.tidemark.core.tail.Digest;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table in a target database. */
final class SqlTargetReader extends SqlTableReader implements TargetReader {
    SqlTargetReader(Queries queries, TargetSql sql, TablePlan table) {
        super(queries, sql, table, RowForm.of(table, sql), List.of());
    }

    @Override
    public Digest digest(Bounds range, Depth depth, int rows) {
        String limit = table.key().isEmpty() ? sql.page(0, rows) : ordered("", 0, rows);
        return summed(Sql.of("SELECT COUNT(*), SUM(tidemark_hash) FROM (SELECT " + summand(depth) + " AS tidemark_hash")
                .then(counted(range))
                .then(limit + ") AS hashes"));
    }

    @Override
    public @Nullable Key positionAfter(@Nullable Key position, int rows) {
        List<RowHash> found =
                hashes(counted(new Bounds(position, null)).then(ordered("", rows - 1, 1)), Depth.KEYS, false);
        return found.isEmpty() ? null : found.get(0).position();
    }

    @Override
    public void scan(BitSet buckets, RowVisitor visitor) {
        scan(buckets, true, visitor);
    }

    @Override
    public Optional<List<String>> difference(long[] ofSource, long[] ofTarget) {
        return Optional.of(IntStream.range(0, ofSource.length)
                        .filter(column -> ofSource[column] != ofTarget[column])
                        .mapToObj(column -> table.columns().get(column).name())
                        .toList())
                .filter(columns -> !columns.isEmpty());
    }
}

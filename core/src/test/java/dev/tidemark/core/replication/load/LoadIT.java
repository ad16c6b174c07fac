package dev.tidemark.core.replication.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.plan.ReadLimits;
import dev.tidemark.core.source.SourceTable;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadIT {
    private final Database database = Servers.mysql().newDatabase();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a INT, b INT, PRIMARY KEY (a)                      | i - 5000, 0
            a INT, b INT, PRIMARY KEY (a)                      | IF(i < 9000, i, 2 * i), 0
            a BIGINT UNSIGNED, b INT, PRIMARY KEY (a)          | IF(i < 9990, i, 18446744073709551615 - i), 0
            a VARCHAR(20), b INT, PRIMARY KEY (a)              | CONCAT(ELT(1 + i % 3, 'é', 'E', 'z'), i), 0
            a ENUM('z','m','a'), b INT, PRIMARY KEY (a, b)     | 1 + i % 3, i
            """)
    void splitsHoldEveryRowOnceAndNoneIsTwiceTheSize(String columns, String values) throws SQLException {
        database.execute(
                "CREATE TABLE t (" + columns + ")",
                "INSERT INTO t SELECT " + values + " FROM " + SourceTable.numbers());
        try (SourceTable source = SourceTable.of(database, null)) {
            var splitter = new KeySplitter(source.link(), source.sync(), source.table(), 10_000);
            List<Integer> sizes = new ArrayList<>();
            Key after = null;
            do {
                KeyRange range = splitter.next(after);
                sizes.add(read(source, range).stream().mapToInt(RowBatch::rows).sum());
                after = range.upTo();
            } while (after != null);
            assertThat(sizes.stream().mapToInt(Integer::intValue).sum()).isEqualTo(10_000);
            assertThat(sizes).allMatch(rows -> rows <= 2 * SourceTable.SPLIT_ROWS);
        }
    }

    @Test
    void aPageIsCutWhenLargeRowsFollowSmallOnes() throws SQLException {
        database.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, v LONGBLOB)",
                "INSERT INTO t SELECT i, REPEAT('x', IF(i < 600, 1, 2000000)) FROM " + SourceTable.numbers()
                        + " WHERE i < 625");
        try (SourceTable source = SourceTable.of(database, null)) {
            List<RowBatch> pages = read(source, new KeyRange(null, null, 1));
            assertThat(pages.stream().mapToInt(RowBatch::rows).sum()).isEqualTo(625);
            assertThat(pages).allMatch(page -> page.size() < 16 << 20);
        }
    }

    @Test
    void aPageHoldsNoMoreThanAReadersShareOfASecond() throws SQLException {
        database.execute("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1), (2), (3)");
        var limits = new ReadLimits(4, ReadLimits.DEFAULT.queryTimeout());
        try (SourceTable source = SourceTable.of(database, null, 500, limits)) {
            assertThat(read(source, new KeyRange(null, null, 1)))
                    .extracting(RowBatch::rows)
                    .containsExactly(2, 1);
        }
    }

    private static List<RowBatch> read(SourceTable source, KeyRange range) {
        var reader = new RangeReader(source.link(), source.sync(), source.table(), query -> {});
        List<RowBatch> pages = new ArrayList<>();
        for (KeyRange rest = range; rest != null; ) {
            RangeReader.Step step = reader.read(rest, null);
            pages.add(step.rows());
            rest = step.rest();
        }
        return pages;
    }
}

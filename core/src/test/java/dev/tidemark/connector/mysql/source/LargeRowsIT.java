package dev.tidemark.connector.mysql.source;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.model.batch.HeapBudget;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.model.batch.RowCursor;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.load.RangeReader;
import dev.tidemark.core.source.RowQuery;
import dev.tidemark.core.source.SourceTable;
import dev.tidemark.core.source.Sql;
import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeRowsIT {
    @Test
    void aLargeRowIsLeftOutOfItsPageAndThenReadByItself() throws SQLException {
        int large = HeapBudget.OF_PROCESS.largestOrdinaryRow() + 1;
        Database source = Servers.mysql().newDatabase();
        source.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, v LONGBLOB)",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, REPEAT('x', %d)), (4, 'c'), (5, 'd'), (6, 'e')"
                        .formatted(large));

        try (SourceTable table = SourceTable.of(source, null)) {
            var reader = new RangeReader(table.link(), table.sync(), table.table(), query -> {});
            List<List<String>> pages = new ArrayList<>();
            for (KeyRange rest = new KeyRange(null, null, 6); rest != null; ) {
                RangeReader.Step step = reader.read(rest, null);
                pages.add(rowsOf(step.rows()));
                rest = step.rest();
            }
            assertThat(pages)
                    .containsExactly(
                            List.of("1:1", "2:1"), List.of("3:" + large), List.of("4:1"), List.of("5:1", "6:1"));

            // As the tail reads: through JDBC, and here with the large row first.
            var query = new RowQuery(table.link(), table.sync(), table.table(), 1, done -> {});
            var page = query.read(
                    Sql.of("id >= 3"), "id", RowBatch.Kind.UPSERT, List.of("id"), (row, at) -> row.getInt(at));
            assertThat(rowsOf(page.rows())).containsExactly("3:" + large);
            assertThat(page.extras()).containsExactly(3);
            assertThat(page.last()).isFalse();
        }
    }

    /** Each as its id and the length of its value. */
    private static List<String> rowsOf(RowBatch batch) {
        List<String> rows = new ArrayList<>();
        for (var row = new RowCursor(batch); row.next(); ) {
            rows.add(new String(row.copy(0), US_ASCII) + ":" + row.length(1));
        }
        return rows;
    }
}

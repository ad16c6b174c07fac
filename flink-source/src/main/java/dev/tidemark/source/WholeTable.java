package dev.tidemark.source;

import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.replication.load.KeyRange;
import dev.tidemark.core.replication.load.RangeReader;
import dev.tidemark.core.source.SourceLink;
import java.util.ArrayDeque;
import org.apache.flink.api.common.io.GenericInputFormat;
import org.apache.flink.core.io.GenericInputSplit;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Reads a small table for the cache of a lookup join. That cache takes no other kind of source. */
final class WholeTable extends GenericInputFormat<RowData> {
    private final RowSource<RowData> source;
    private final ArrayDeque<RowData> rows = new ArrayDeque<>();

    WholeTable(RowSource<RowData> source) {
        this.source = source;
    }

    @Override
    public GenericInputSplit[] createInputSplits(int wanted) {
        return new GenericInputSplit[] {new GenericInputSplit(0, 1)};
    }

    @Override
    public void open(GenericInputSplit all) {
        var decoder = new RowDecoder(source.fields(), () -> {});
        try (var link = new SourceLink(source.endpoint(), source.plan())) {
            for (TablePlan table : source.plan().tables()) {
                var reader = new RangeReader(link, source.plan(), table, query -> {});
                for (KeyRange rest = new KeyRange(null, null, 0); rest != null; ) {
                    RangeReader.Step page = reader.read(rest, null);
                    decoder.decode(page.rows(), row -> {
                        RowData converted = source.form().of(row);
                        converted.setRowKind(RowKind.INSERT);
                        rows.add(converted);
                    });
                    rest = page.rest();
                }
            }
        }
    }

    @Override
    public boolean reachedEnd() {
        return rows.isEmpty();
    }

    @Override
    public RowData nextRecord(RowData reuse) {
        return rows.remove();
    }
}

package dev.tidemark.core.model.batch;

import dev.tidemark.core.model.fault.Fault;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.model.schema.TableName;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one table as bytes. A cell is a four-byte length (-1 for NULL) and the value in the exact text form of its
 * column's type. No key occurs twice in a batch.
 */
public final class RowBatch {
    private static final VarHandle LENGTH = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final int NULL = -1;

    /** What a target is to do with the rows. */
    public enum Kind {
        /** From a load: probably not in the target yet, but a replay may repeat them. */
        LOAD,
        /** Each replaces the row with its key, if there is one. */
        UPSERT,
        /** Holds no rows of the table, but names those that are to leave it. */
        DELETE
    }

    private final TableName origin;
    private final List<Column> columns;
    private final Kind kind;
    private final int rows;
    private byte[] data;
    private final int size;
    private final @Nullable TablePlan plan;
    private final long version;
    private final @Nullable String reachedOffset;
    private @Nullable Fault refusal;
    private boolean ofShard;

    public RowBatch(TableName origin, List<Column> columns, Kind kind, int rows, byte[] data, int size) {
        this(origin, columns, kind, rows, data, size, null, 0, null);
    }

    private RowBatch(
            TableName origin,
            List<Column> columns,
            Kind kind,
            int rows,
            byte[] data,
            int size,
            @Nullable TablePlan plan,
            long version,
            @Nullable String reachedOffset) {
        this.reachedOffset = reachedOffset;
        this.plan = plan;
        this.version = version;
        this.origin = origin;
        this.columns = columns;
        this.kind = kind;
        this.rows = rows;
        this.data = data;
        this.size = size;
    }

    /** For a writer that cannot know the table, as it may have been found or altered after the job began. */
    public RowBatch readBy(@Nullable TablePlan table) {
        return new RowBatch(origin, columns, kind, rows, data, size, table, version, reachedOffset);
    }

    public RowBatch versioned(long given) {
        return new RowBatch(origin, columns, kind, rows, data, size, plan, given, reachedOffset);
    }

    public RowBatch reaching(@Nullable String offset) {
        return new RowBatch(origin, columns, kind, rows, data, size, plan, version, offset);
    }

    /** On the way to Kafka or files, the table's offset as of this batch: for a delete, or a row whose own is not copied. */
    public @Nullable String reachedOffset() {
        return reachedOffset;
    }

    /** Above that of every earlier batch with any of these keys. 0 unless the batch is on its way to Kafka or files. */
    public long version() {
        return version;
    }

    public @Nullable TablePlan plan() {
        return plan;
    }

    public TableName origin() {
        return origin;
    }

    public List<Column> columns() {
        return columns;
    }

    public Kind kind() {
        return kind;
    }

    public int rows() {
        return rows;
    }

    /** Not a copy. Only the first {@link #size()} bytes count. */
    public byte[] data() {
        return data;
    }

    public int size() {
        return size;
    }

    /** Lets go of the rows once they are written. Flink keeps each task's last record until the next, which may be days away. */
    public void discard() {
        data = new byte[0];
    }

    /** A reader's note to the writer that it is chained to: other tables' readers may write these keys too. */
    public void markOfShard() {
        ofShard = true;
    }

    public boolean isOfShard() {
        return ofShard;
    }

    /** A writer's answer to the reader that it is chained to: these rows are not in the target, but others may go there. */
    public void refuse(Fault fault) {
        refusal = fault;
    }

    public @Nullable Fault refusal() {
        return refusal;
    }

    public Cells cells() {
        return new Cells();
    }

    /** From the row that begins there in {@link #data()}. */
    public Cells cellsFrom(int rowStart) {
        Cells cells = new Cells();
        cells.start = rowStart;
        return cells;
    }

    /** Where each row begins in {@link #data()}, and then where the last one ends. */
    public int[] rowStarts() {
        int[] starts = new int[rows + 1];
        Cells cells = cells();
        for (int row = 1; row <= rows; row++) {
            for (int column = 0; column < columns.size(); column++) {
                cells.next();
            }
            starts[row] = cells.start() + Math.max(cells.length(), 0);
        }
        return starts;
    }

    /** A copy of the rows from {@code from} up to {@code to}, without that. */
    public RowBatch slice(int from, int to) {
        int[] starts = rowStarts();
        byte[] part = Arrays.copyOfRange(data, starts[from], starts[to]);
        return new RowBatch(origin, columns, kind, to - from, part, part.length, plan, version, reachedOffset);
    }

    /** For {@link JoinedPages}. */
    static RowBatch joined(List<RowBatch> parts) {
        RowBatch first = parts.get(0);
        if (parts.size() == 1) {
            return first;
        }
        ByteBuffer all =
                ByteBuffer.allocate(parts.stream().mapToInt(RowBatch::size).sum());
        parts.forEach(part -> all.put(part.data, 0, part.size));
        return new RowBatch(
                first.origin,
                first.columns,
                first.kind,
                parts.stream().mapToInt(RowBatch::rows).sum(),
                all.array(),
                all.position());
    }

    /** Walks the cells row by row without copying them. Starts before the first. */
    public final class Cells {
        private int start;
        private int length;

        public void next() {
            int header = start + Math.max(length, 0);
            length = (int) LENGTH.get(data, header);
            start = header + Integer.BYTES;
        }

        public boolean isNull() {
            return length == NULL;
        }

        /** Where the value begins in {@link #data()}. */
        public int start() {
            return start;
        }

        public int length() {
            return length;
        }

        public byte @Nullable [] copy() {
            return isNull() ? null : Arrays.copyOfRange(data, start, start + length);
        }
    }

    /** Collects cells in row order. */
    public static final class Builder {
        private final TableName origin;
        private final List<Column> columns;
        private final Kind kind;
        private byte[] data;
        private int size;
        private int cells;

        public Builder(TableName origin, List<Column> columns, Kind kind, int expectedBytes) {
            this.origin = origin;
            this.columns = columns;
            this.kind = kind;
            this.data = new byte[expectedBytes];
        }

        public void add(byte @Nullable [] value) {
            if (value == null) {
                add(data, 0, NULL);
            } else {
                add(value, 0, value.length);
            }
        }

        public void add(byte[] from, int start, int length) {
            int end = size + Integer.BYTES + Math.max(length, 0);
            if (end > data.length) {
                data = Arrays.copyOf(data, Math.max(end + 256, data.length + data.length / 2));
            }
            LENGTH.set(data, size, length);
            System.arraycopy(from, start, data, size + Integer.BYTES, Math.max(length, 0));
            size = end;
            cells++;
        }

        public int size() {
            return size;
        }

        public RowBatch build() {
            return new RowBatch(origin, columns, kind, cells / columns.size(), data, size);
        }
    }
}

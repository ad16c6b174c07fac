package dev.tidemark.connector.mysql.source;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.jdbc.result.ResultSetImpl;
import com.mysql.cj.protocol.ResultsetRows;
import com.mysql.cj.protocol.a.NativePacketPayload;
import com.mysql.cj.protocol.a.result.AbstractBufferRow;
import com.mysql.cj.result.Row;
import dev.tidemark.core.model.batch.RowBatch;
import dev.tidemark.core.source.RowFeed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Goes past Connector/J's ResultSet where it can, as that takes the connection's lock for each cell. MySQL sends a
 * row's length first, and the driver fails on one that is over its limit without reading the row.
 */
final class MySqlRowFeed implements RowFeed {

    private static final int NULL = 0xFB;
    /** The driver would parse the packet twice for each cell, and copy the cell. */
    private static final VarHandle PACKET = packetOfRow();

    private final ResultsetRows stream;
    private final @Nullable RowFeed throughJdbc;
    private final int columns;
    private final RuntimeProperty<Integer> limit;
    private final int limitBefore;

    MySqlRowFeed(ResultSetImpl rows, int columns, boolean positioned, int largestRow) {
        this.stream = rows.getRows();
        this.throughJdbc = positioned ? RowFeed.throughJdbc(rows, columns) : null;
        this.columns = columns;
        this.limit = rows.getSession().getPropertySet().getIntegerProperty(PropertyKey.maxAllowedPacket);
        this.limitBefore = limit.getValue();
        limit.setValue(Math.min(limitBefore, largestRow));
    }

    @Override
    public boolean addNext(RowBatch.Builder batch) throws SQLException {
        if (throughJdbc != null) {
            return throughJdbc.addNext(batch);
        }
        Row row;
        try {
            row = stream.next();
        } catch (CJException failure) {
            throw SQLExceptionsMapping.translateException(failure);
        }
        if (row == null) {
            return false;
        }
        addCells(((NativePacketPayload) PACKET.get((AbstractBufferRow) row)).getByteBuffer(), batch);
        return true;
    }

    /** In the text protocol each cell follows its length: one byte, or a mark and then 2, 3 or 8 bytes, the lowest first. */
    private void addCells(byte[] packet, RowBatch.Builder batch) {
        int at = 0;
        for (int column = 0; column < columns; column++) {
            int length = packet[at++] & 0xFF;
            if (length == NULL) {
                batch.add(null);
                continue;
            }
            if (length > NULL) {
                int width = length == 0xFC ? 2 : length == 0xFD ? 3 : 8;
                length = 0;
                for (int i = width - 1; i >= 0; i--) {
                    length = length << 8 | (packet[at + i] & 0xFF);
                }
                at += width;
            }
            batch.add(packet, at, length);
            at += length;
        }
    }

    private static VarHandle packetOfRow() {
        try {
            return MethodHandles.privateLookupIn(AbstractBufferRow.class, MethodHandles.lookup())
                    .findVarHandle(AbstractBufferRow.class, "rowFromServer", NativePacketPayload.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This is not the version of Connector/J that Tidemark was built with.", e);
        }
    }

    @Override
    public boolean metLargeRow(SQLException failure) {
        return failure instanceof PacketTooBigException;
    }

    /** The limit is on statements too. */
    @Override
    public void close() {
        limit.setValue(limitBefore);
    }
}

package dev.tidemark.core.batch;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import com.mysql.cj.jdbc.result.ResultSetImpl;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a row that is too large off the heap. MySQL sends a row's length first, and Connector/J fails on that, without
 * reading the row, if it is over the limit. Other drivers have no such limit.
 */
public final class RowLimit implements AutoCloseable {
    private final @Nullable RuntimeProperty<Integer> property;
    private final int before;

    /** For a result that streams. The limit is on statements too, so it is lifted again on closing. */
    public RowLimit(ResultSet rows, int bytes) {
        property = rows instanceof ResultSetImpl mysql
                ? mysql.getSession().getPropertySet().getIntegerProperty(PropertyKey.maxAllowedPacket)
                : null;
        before = property == null ? 0 : property.getValue();
        if (property != null) {
            property.setValue(Math.min(before, bytes));
        }
    }

    /** If so, the connection is of no further use. */
    public static boolean wasExceeded(SQLException failure) {
        return failure instanceof PacketTooBigException;
    }

    @Override
    public void close() {
        if (property != null) {
            property.setValue(before);
        }
    }
}

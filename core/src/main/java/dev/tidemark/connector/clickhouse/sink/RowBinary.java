package dev.tidemark.connector.clickhouse.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.connector.clickhouse.client.ServerFacts;
import dev.tidemark.core.model.batch.GrowingBytes;
import dev.tidemark.core.model.batch.RowCursor;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.sink.ExistingTable.Field;
import dev.tidemark.core.sink.RejectedRow;
import dev.tidemark.core.sink.Replacements;
import dev.tidemark.core.sink.Replacements.Reason;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Family;
import dev.tidemark.core.type.MarkedText;
import dev.tidemark.core.type.PrintedNumbers;
import dev.tidemark.core.type.PrintedTimes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A batch in the format RowBinaryWithNamesAndTypes. The server would clamp or round what it parses from text, and it
 * refuses these bytes if a column's type is not the one that they were made for.
 */
final class RowBinary extends GrowingBytes {

    private static final int MOST_LONG_DIGITS = 18;
    private static final long[] MICROS_A_TICK = {1_000_000, 100_000, 10_000, 1000, 100, 10, 1};

    private static final VarHandle LITTLE_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private interface Encoder {
        void put(byte[] data, int start, int length);
    }

    private final StoredTable table;
    private final List<Field<ClickHouseType>> fields;
    private final List<Field<ClickHouseType>> kept;
    private final Encoder[] encoders;
    private final boolean[] dates;
    private final boolean[] texts;
    private final @Nullable Field<ClickHouseType> syncedAt;

    /** @param kept see {@link KeptValues} */
    RowBinary(
            StoredTable table,
            TablePlan plan,
            List<Field<ClickHouseType>> fields,
            List<Field<ClickHouseType>> kept,
            int capacity) {
        super(capacity);
        String time = plan.target().syncedAtColumn();
        this.table = table;
        this.fields = fields;
        this.kept = kept;
        this.syncedAt = time == null ? null : table.field(time);
        this.encoders = fields.stream().map(field -> encoderOf(field.type())).toArray(Encoder[]::new);
        this.dates = new boolean[fields.size()];
        this.texts = new boolean[fields.size()];
        for (int column = 0; column < dates.length; column++) {
            Family family = ColumnTypes.of(plan.columns().get(column)).family();
            dates[column] = family == Family.DATE || family == Family.DATETIME || family == Family.TIMESTAMP;
            texts[column] = family == Family.TEXT || family == Family.ENUM || family == Family.SET;
        }
        putLength(sent().size());
        sent().forEach(field -> putText(field.name()));
        sent().forEach(field -> putText(field.typeName()));
    }

    /** Whether a date, as MySQL prints it, would show as it is. */
    static boolean holdsDate(ServerFacts server, byte[] data, int start) {
        return PrintedTimes.isRealDate(data, start)
                && (server.holdsAllYears()
                        || (compareYear(data, start, "1900") >= 0 && compareYear(data, start, "2299") <= 0));
    }

    /** The columns of each row, in order. */
    List<Field<ClickHouseType>> sent() {
        return Stream.of(
                        fields.stream(),
                        kept.stream(),
                        Stream.ofNullable(syncedAt),
                        Stream.of(table.field(ClickHouseDdl.VERSION)))
                .flatMap(part -> part)
                .toList();
    }

    void add(RowCursor row, byte[] keptValues, long version, Replacements replacements) throws RejectedRow {
        for (int column = 0; column < encoders.length; column++) {
            putCell(row, column, replacements);
        }
        put(keptValues);
        if (syncedAt != null) {
            putNullFlag(syncedAt, false);
            putTime(syncedAt.type(), ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
        }
        putNumber(version, Long.BYTES);
    }

    private void putCell(RowCursor row, int column, Replacements replacements) throws RejectedRow {
        Field<ClickHouseType> field = fields.get(column);
        byte[] data = row.data();
        int start = row.start(column);
        int end = start + row.length(column);
        boolean isNull = row.isNull(column);
        if (!isNull && dates[column] && !holdsDate(table.server(), data, start)) {
            replacements.count(
                    column, PrintedTimes.isRealDate(data, start) ? Reason.DATE_OUT_OF_RANGE : Reason.ZERO_DATE);
            isNull = true;
        }
        if (isNull && !field.nullable()) {
            throw new RejectedRow("column %s is not Nullable, and cannot hold NULL or a date that stands for it"
                    .formatted(field.name()));
        }
        putNullFlag(field, isNull);
        if (!isNull) {
            if (texts[column] && MarkedText.isMarked(data, start, end - start)) {
                start = replacements.nearestText(column, data, start, end - start);
            }
            try {
                encoders[column].put(data, start, end - start);
            } catch (IllegalArgumentException | ArithmeticException unfit) {
                throw new RejectedRow("the value of column %s is no %s".formatted(field.name(), field.typeName()));
            }
        }
    }

    private Encoder encoderOf(ClickHouseType type) {
        if (type.isInteger() || type.name().equals("Bool")) {
            int width = type.isInteger() ? type.bits() / Byte.SIZE : 1;
            return (data, start, length) -> putNumber(digits(data, start, length, 0), width);
        }
        return switch (type.name()) {
            case "Decimal" -> (data, start, length) -> putDecimal(type, data, start, length);
            case "Float32" ->
                (data, start, length) ->
                        putNumber(Float.floatToRawIntBits(Float.parseFloat(ascii(data, start, length))), Float.BYTES);
            case "Float64" ->
                (data, start, length) -> putNumber(
                        Double.doubleToRawLongBits(PrintedNumbers.toDouble(data, start, length)), Double.BYTES);
            case "Date32" -> (data, start, length) -> putNumber(PrintedTimes.epochDay(data, start), Integer.BYTES);
            case "DateTime", "DateTime64" ->
                (data, start, length) -> putTime(type, PrintedTimes.epochMicros(data, start, length));
            case "UUID" ->
                (data, start, length) -> {
                    UUID id = UUID.fromString(ascii(data, start, length));
                    putNumber(id.getMostSignificantBits(), Long.BYTES);
                    putNumber(id.getLeastSignificantBits(), Long.BYTES);
                };
            default ->
                (data, start, length) -> {
                    putLength(length);
                    put(data, start, length);
                };
        };
    }

    private void putTime(ClickHouseType type, long micros) {
        long ticks = Math.floorDiv(micros, MICROS_A_TICK[type.scale()]);
        if (type.name().equals("DateTime") && ticks >>> Integer.SIZE != 0) {
            throw new ArithmeticException("Not between 1970 and 2106");
        }
        putNumber(ticks, type.name().equals("DateTime") ? Integer.BYTES : Long.BYTES);
    }

    private void putDecimal(ClickHouseType type, byte[] data, int start, int length) {
        if (type.precision() <= MOST_LONG_DIGITS) {
            putNumber(digits(data, start, length, type.scale()), type.precision() <= 9 ? Integer.BYTES : Long.BYTES);
            return;
        }
        BigInteger unscaled = new BigDecimal(ascii(data, start, length))
                .movePointRight(type.scale())
                .toBigIntegerExact();
        for (int word = 0; word < (type.precision() <= 38 ? 2 : 4); word++) {
            putNumber(unscaled.shiftRight(Long.SIZE * word).longValue(), Long.BYTES);
        }
    }

    /** A number times ten to the power of {@code scale}. An unsigned one may wrap, which gives its bits. */
    private static long digits(byte[] data, int start, int length, int scale) {
        boolean negative = data[start] == '-';
        long number = 0;
        int decimals = -1;
        for (int at = negative ? start + 1 : start; at < start + length; at++) {
            if (data[at] == '.' && decimals < 0) {
                decimals = 0;
            } else if (data[at] >= '0' && data[at] <= '9' && decimals < scale) {
                number = number * 10 + (data[at] - '0');
                decimals += decimals < 0 ? 0 : 1;
            } else {
                throw new NumberFormatException("Not a number with at most " + scale + " decimals");
            }
        }
        for (int missing = scale - Math.max(decimals, 0); missing > 0; missing--) {
            number *= 10;
        }
        return negative ? -number : number;
    }

    private void putNullFlag(Field<ClickHouseType> field, boolean isNull) {
        if (field.nullable()) {
            putNumber(isNull ? 1 : 0, 1);
        }
    }

    /** The lowest byte first. */
    private void putNumber(long number, int width) {
        reserve(Long.BYTES);
        LITTLE_ENDIAN.set(bytes, size, number);
        size += width;
    }

    /** Seven bits at a time, with the eighth set where more follow. */
    private void putLength(int length) {
        int rest = length;
        for (; rest >= 0x80; rest >>>= 7) {
            putNumber(rest | 0x80, 1);
        }
        putNumber(rest, 1);
    }

    private void putText(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        putLength(encoded.length);
        put(encoded);
    }

    private static int compareYear(byte[] data, int start, String year) {
        return ascii(data, start, year.length()).compareTo(year);
    }

    private static String ascii(byte[] data, int start, int length) {
        return new String(data, start, length, ISO_8859_1);
    }
}

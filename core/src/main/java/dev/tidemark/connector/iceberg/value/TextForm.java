package dev.tidemark.connector.iceberg.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.type.ColumnType;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Family;
import dev.tidemark.core.type.PrintedNumbers;
import dev.tidemark.core.type.PrintedTimes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.iceberg.types.Types.DecimalType;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/**
 * Turns a source column's exact text form into the values of a table's field, and back.
 *
 * @param scale the digits that the source prints after the point
 */
public record TextForm(NestedField field, Column source, Family family, int scale) {
    private static final long MICROS_A_DAY = 86_400_000_000L;
    private static final int DATE_LENGTH = "2026-01-31".length();
    private static final int SECONDS_LENGTH = "2026-01-31 23:59:59".length();

    public static TextForm of(NestedField field, Column source) {
        ColumnType type = ColumnTypes.of(source);
        return new TextForm(field, source, type.family(), type.scale());
    }

    /** Null if the field has no such value. Bytes are not copied. */
    public @Nullable Object parse(byte[] data, int start, int length) {
        try {
            return switch (field.type().typeId()) {
                case BOOLEAN -> data[start] != '0';
                case INTEGER -> Decimals.parse(data, start, length).intValueExact();
                case LONG -> Decimals.parse(data, start, length).longValueExact();
                case DECIMAL -> {
                    var type = (DecimalType) field.type();
                    BigDecimal number =
                            Decimals.parse(data, start, length).setScale(type.scale(), RoundingMode.UNNECESSARY);
                    yield number.precision() <= type.precision() ? number : null;
                }
                case FLOAT -> Float.parseFloat(new String(data, start, length, US_ASCII));
                case DOUBLE -> PrintedNumbers.toDouble(data, start, length);
                case DATE ->
                    PrintedTimes.isRealDate(data, start) ? (Object) (int) PrintedTimes.epochDay(data, start) : null;
                case TIMESTAMP -> PrintedTimes.isRealDate(data, start) ? (Object) micros(data, start, length) : null;
                default -> Binary.fromConstantByteArray(data, start, length);
            };
        } catch (NumberFormatException | ArithmeticException unfit) {
            return null;
        }
    }

    /** As the source would print it, with more digits only where the value has them. */
    public byte[] print(Object value) {
        return switch (field.type().typeId()) {
            case BOOLEAN -> new byte[] {(byte) ((Boolean) value ? '1' : '0')};
            case INTEGER, LONG -> ascii(value.toString());
            case DECIMAL -> ascii(printDecimal((BigDecimal) value));
            case FLOAT, DOUBLE -> ascii(printFloat(((Number) value).doubleValue()));
            case DATE -> ascii(LocalDate.ofEpochDay((Integer) value).toString());
            case TIMESTAMP -> printTime((Long) value);
            default -> ((Binary) value).getBytesUnsafe();
        };
    }

    /** In the spelling by which a comparison matches keys. */
    public byte[] printKey(Object value) {
        return family == Family.FLOAT ? ascii(Double.toString(((Number) value).doubleValue())) : print(value);
    }

    private static long micros(byte[] data, int start, int length) {
        return length == DATE_LENGTH
                ? PrintedTimes.epochDay(data, start) * MICROS_A_DAY
                : PrintedTimes.epochMicros(data, start, length);
    }

    private String printDecimal(BigDecimal number) {
        return (number.scale() == scale
                        ? number
                        : number.setScale(
                                Math.max(scale, number.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY))
                .toPlainString();
    }

    /** MySQL prints the fewest digits that identify a number, as Java does only from release 19 on. */
    private static String printFloat(double number) {
        String shortest = NumberOutput.toString(number, true);
        if (shortest.indexOf('E') < 0) {
            return shortest.endsWith(".0") ? shortest.substring(0, shortest.length() - 2) : shortest;
        }
        return Math.abs(number) >= 1e-15 && Math.abs(number) < 1e15
                ? new BigDecimal(shortest).stripTrailingZeros().toPlainString()
                : shortest.replace(".0E", "E").replace('E', 'e');
    }

    private byte[] printTime(long micros) {
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(micros, MICROS_A_DAY));
        long ofDay = Math.floorMod(micros, MICROS_A_DAY);
        long seconds = ofDay / 1_000_000;
        byte[] text = ascii("0000-00-00 00:00:00.000000");
        putDigits(text, 3, day.getYear());
        putDigits(text, 6, day.getMonthValue());
        putDigits(text, 9, day.getDayOfMonth());
        putDigits(text, 12, seconds / 3600);
        putDigits(text, 15, seconds / 60 % 60);
        putDigits(text, 18, seconds % 60);
        putDigits(text, 25, ofDay % 1_000_000);
        int end = text.length;
        while (end > SECONDS_LENGTH + 1 + scale && text[end - 1] == '0') {
            end--;
        }
        return Arrays.copyOf(
                text,
                family == Family.DATE && ofDay == 0 ? DATE_LENGTH : end == SECONDS_LENGTH + 1 ? SECONDS_LENGTH : end);
    }

    private static void putDigits(byte[] text, int last, long number) {
        long rest = number;
        for (int at = last; at >= 0 && rest > 0; at--, rest /= 10) {
            text[at] = (byte) ('0' + rest % 10);
        }
    }

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }
}

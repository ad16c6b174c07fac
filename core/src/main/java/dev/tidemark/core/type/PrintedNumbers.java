package dev.tidemark.core.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Reads numbers from the bytes that a source prints. Short ones, which are most, need no string. */
public final class PrintedNumbers {
    private static final int SAFE_LONG_DIGITS = 18;
    /** A double holds so many digits exactly, and each of these powers. Their quotient is then rounded correctly. */
    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14
    };

    private PrintedNumbers() {}

    /** As {@link Long#parseLong}. */
    public static long toLong(byte[] data, int start, int length) {
        long plain = length > 0 && length <= SAFE_LONG_DIGITS ? digits(0, data, start, start + length) : -1;
        return plain >= 0 ? plain : Long.parseLong(new String(data, start, length, ISO_8859_1));
    }

    /** As {@link Double#parseDouble}. */
    public static double toDouble(byte[] data, int start, int length) {
        int end = start + length;
        int point = start;
        while (point < end && data[point] != '.') {
            point++;
        }
        int fraction = Math.min(point + 1, end);
        long whole = point > start && length <= POWERS.length ? digits(0, data, start, point) : -1;
        long plain = whole < 0 ? -1 : digits(whole, data, fraction, end);
        return plain >= 0
                ? plain / POWERS[end - fraction]
                : Double.parseDouble(new String(data, start, length, ISO_8859_1));
    }

    /** Appends them to a number. Negative if anything else is among them. */
    private static long digits(long before, byte[] data, int from, int to) {
        long number = before;
        for (int at = from; at < to; at++) {
            int digit = data[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }
}

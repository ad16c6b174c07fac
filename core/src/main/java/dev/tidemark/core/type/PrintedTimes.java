package dev.tidemark.core.type;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads dates and times from the bytes that MySQL prints. */
public final class PrintedTimes {
    private static final int FRACTION = "2026-01-31 23:59:59.".length();
    private static final int FRACTION_DIGITS = 6;
    private static final long SECONDS_A_DAY = 86_400;

    private PrintedTimes() {}

    /** False for zero dates, the year 0, and days that their month does not have. */
    public static boolean isRealDate(byte[] data, int start) {
        int year = year(data, start);
        int month = twoDigits(data, start + 5);
        int day = twoDigits(data, start + 8);
        return year > 0 && month > 0 && day > 0 && day <= Month.of(month).length(Year.isLeap(year));
    }

    public static long epochDay(byte[] data, int start) {
        return LocalDate.of(year(data, start), twoDigits(data, start + 5), twoDigits(data, start + 8))
                .toEpochDay();
    }

    /** Of a date with a time of day, taken as UTC. */
    public static long epochMicros(byte[] data, int start, int length) {
        long micros = epochDay(data, start) * SECONDS_A_DAY
                + twoDigits(data, start + 11) * 3600L
                + twoDigits(data, start + 14) * 60L
                + twoDigits(data, start + 17);
        for (int at = FRACTION; at < FRACTION + FRACTION_DIGITS; at++) {
            micros = micros * 10 + (at < length ? data[start + at] - '0' : 0);
        }
        return micros;
    }

    private static int year(byte[] data, int start) {
        return twoDigits(data, start) * 100 + twoDigits(data, start + 2);
    }

    private static int twoDigits(byte[] data, int start) {
        return (data[start] - '0') * 10 + data[start + 1] - '0';
    }
}

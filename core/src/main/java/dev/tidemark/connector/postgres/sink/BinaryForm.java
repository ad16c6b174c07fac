package dev.tidemark.connector.postgres.sink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tidemark.core.type.Family;
import dev.tidemark.core.type.MarkedText;
import dev.tidemark.core.type.PrintedNumbers;
import dev.tidemark.core.type.PrintedTimes;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** How PostgreSQL receives a value of one type. */
enum BinaryForm {
    INT2 {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            long value = PrintedNumbers.toLong(data, start, length);
            out.putShort((short) value);
            return value == (short) value;
        }
    },
    INT4 {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            long value = PrintedNumbers.toLong(data, start, length);
            out.putInt((int) value);
            return value == (int) value;
        }
    },
    INT8 {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            out.putLong(PrintedNumbers.toLong(data, start, length));
            return true;
        }
    },
    FLOAT4 {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            float value = Float.parseFloat(ascii(data, start, length));
            out.putFloat(value);
            return Float.isFinite(value);
        }
    },
    FLOAT8 {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            double value = PrintedNumbers.toDouble(data, start, length);
            out.putDouble(value);
            return Double.isFinite(value);
        }
    },
    /** Groups of four digits, counted from the point. The server drops those that lead or trail with zero. */
    NUMERIC {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            int end = start + length;
            int first = length > 0 && data[start] == '-' ? start + 1 : start;
            int point = first;
            while (point < end && data[point] != '.') {
                point++;
            }
            int scale = Math.max(0, end - point - 1);
            int before = (point - first + 3) / 4;
            int groups = before + (scale + 3) / 4;
            out.putShort((short) groups).putShort((short) (before - 1));
            out.putShort(first > start ? NEGATIVE : 0).putShort((short) scale);
            boolean plain = before > 0 && length <= LONGEST_NUMERIC;
            int at = point - 4 * before;
            for (int group = 0; group < groups; group++) {
                at += at == point ? 1 : 0;
                int digits = 0;
                for (int stop = at + 4; at < stop; at++) {
                    int digit = at < first || at >= end ? 0 : data[at] - '0';
                    plain &= digit >= 0 && digit <= 9;
                    digits = digits * 10 + digit;
                }
                out.putShort((short) digits);
            }
            return plain;
        }
    },
    DATE {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            if (!PrintedTimes.isRealDate(data, start)) {
                return false;
            }
            out.putInt((int) (PrintedTimes.epochDay(data, start) - EPOCH_DAY));
            return true;
        }
    },
    /** With a zone or without: the session is in UTC. */
    TIMESTAMP {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            if (!PrintedTimes.isRealDate(data, start)) {
                return false;
            }
            out.putLong(PrintedTimes.epochMicros(data, start, length) - EPOCH_MICROS);
            return true;
        }
    },
    BYTES {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            out.put(data, start, length);
            return true;
        }
    },
    TEXT {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            int end = start + length;
            for (int at = start; at < end; at++) {
                if (data[at] <= 0 && (data[at] == 0 || CopyEncoder.isSurrogate(data, at, end))) {
                    return false;
                }
            }
            out.put(data, start, length);
            return !MarkedText.isMarked(data, start, length);
        }
    },
    JSONB {
        @Override
        boolean put(byte[] data, int start, int length, ByteBuffer out) {
            return !ascii(data, start, length).contains("\\u0000")
                    && TEXT.put(data, start, length, out.put(JSONB_VERSION));
        }
    };

    /** By how many bytes a value can be longer than its text. */
    static final int MOST_GROWTH = 12;

    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_MICROS = TimeUnit.DAYS.toMicros(EPOCH_DAY);
    private static final short NEGATIVE = 0x4000;
    private static final int LONGEST_NUMERIC = 1000;
    private static final byte JSONB_VERSION = 1;

    /** @param target a name in {@code pg_type}, of a type that is known to hold the source's values */
    static Optional<BinaryForm> of(Family source, String target) {
        return Optional.ofNullable(
                switch (target) {
                    case "int2" -> INT2;
                    case "int4" -> INT4;
                    case "int8" -> INT8;
                    case "float4" -> FLOAT4;
                    case "float8" -> FLOAT8;
                    case "numeric" -> NUMERIC;
                    case "date" -> DATE;
                    case "timestamp", "timestamptz" -> source == Family.DATE ? null : TIMESTAMP;
                    case "bytea" -> BYTES;
                    case "text", "varchar", "bpchar", "json" -> TEXT;
                    case "jsonb" -> JSONB;
                    default -> null;
                });
    }

    /** False if the value must go as text. What was put is then worthless. */
    abstract boolean put(byte[] data, int start, int length, ByteBuffer out);

    private static String ascii(byte[] data, int start, int length) {
        return new String(data, start, length, ISO_8859_1);
    }
}

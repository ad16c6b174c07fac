package dev.tidemark.connector.kafka.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.core.model.batch.Sha256;
import dev.tidemark.core.model.batch.Stored;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;

/**
 * The histories of many keys, as a hash table whose buckets are arrays of bytes: objects would take five times the heap.
 * An entry is 128 bits of the key's SHA-256, a byte for a length, and the {@link KeyHistory}. So a long key costs no
 * more than a short one. One thread uses it.
 */
public final class KeyHistories {
    /** What a key takes of the heap, unless a record without a version has followed one that had one. */
    public static final int BYTES_A_KEY = 50;

    private static final int FORMAT = 1;
    private static final int DIGEST_BYTES = 16;
    private static final int HEAD_BYTES = DIGEST_BYTES + 1;
    private static final int MOST_KEYS_A_BUCKET = 8;
    private static final byte[] EMPTY = {};

    private final MessageDigest sha256 = Sha256.create();
    /** Their number is a power of two. */
    private byte[][] buckets = {EMPTY};

    private long size;

    /** Whether the record is its key's newest. If so, it is remembered. */
    public boolean admit(String key, Stamp stamp) throws IOException {
        byte[] digest = digestOf(key);
        byte[] bucket = buckets[bucketOf(digest, 0)];
        int at = find(bucket, digest);
        Optional<KeyHistory> after = KeyHistory.after(at == bucket.length ? null : historyAt(bucket, at), stamp);
        after.ifPresent(history -> put(digest, history));
        return after.isPresent();
    }

    public void put(String key, KeyHistory history) {
        put(digestOf(key), history);
    }

    public void write(DataOutput out) throws IOException {
        out.writeByte(FORMAT);
        out.writeLong(size);
        out.writeInt(buckets.length);
        for (byte[] bucket : buckets) {
            out.writeInt(bucket.length);
            out.write(bucket);
        }
    }

    public static KeyHistories read(DataInput in) throws IOException {
        Stored.requireKnown(in.readByte(), FORMAT);
        var read = new KeyHistories();
        read.size = in.readLong();
        read.buckets = new byte[in.readInt()][];
        for (int number = 0; number < read.buckets.length; number++) {
            read.buckets[number] = new byte[in.readInt()];
            in.readFully(read.buckets[number]);
        }
        return read;
    }

    private void put(byte[] digest, KeyHistory history) {
        byte[] value = Stored.toBytes(history, KeyHistory::write);
        int number = bucketOf(digest, 0);
        byte[] bucket = buckets[number];
        int at = find(bucket, digest);
        boolean known = at < bucket.length;
        if (known && bucket[at + DIGEST_BYTES] == value.length) {
            System.arraycopy(value, 0, bucket, at + HEAD_BYTES, value.length);
            return;
        }
        int rest = known ? next(bucket, at) : at;
        buckets[number] = ByteBuffer.allocate(at + HEAD_BYTES + value.length + bucket.length - rest)
                .put(bucket, 0, at)
                .put(digest, 0, DIGEST_BYTES)
                .put((byte) value.length)
                .put(value)
                .put(bucket, rest, bucket.length - rest)
                .array();
        if (!known && ++size > (long) MOST_KEYS_A_BUCKET * buckets.length) {
            grow();
        }
    }

    /** Splits one bucket after the other, so that the entries are never there twice. */
    private void grow() {
        int half = buckets.length;
        buckets = Arrays.copyOf(buckets, 2 * half);
        for (int number = 0; number < half; number++) {
            byte[] bucket = buckets[number];
            var staying = new ByteArrayOutputStream(bucket.length);
            var moving = new ByteArrayOutputStream(bucket.length);
            for (int at = 0; at < bucket.length; at = next(bucket, at)) {
                (bucketOf(bucket, at) == number ? staying : moving).write(bucket, at, next(bucket, at) - at);
            }
            buckets[number] = staying.toByteArray();
            buckets[number + half] = moving.toByteArray();
        }
    }

    /** State holds these digests, so the function must never change. */
    private byte[] digestOf(String key) {
        return sha256.digest(key.getBytes(UTF_8));
    }

    private int bucketOf(byte[] bytes, int digestAt) {
        return ByteBuffer.wrap(bytes).getInt(digestAt) & (buckets.length - 1);
    }

    /** Where the key's entry begins; the bucket's length if it has none. */
    private static int find(byte[] bucket, byte[] digest) {
        int at = 0;
        while (at < bucket.length && !Arrays.equals(bucket, at, at + DIGEST_BYTES, digest, 0, DIGEST_BYTES)) {
            at = next(bucket, at);
        }
        return at;
    }

    private static int next(byte[] bucket, int at) {
        return at + HEAD_BYTES + bucket[at + DIGEST_BYTES];
    }

    private static KeyHistory historyAt(byte[] bucket, int at) throws IOException {
        var value = new ByteArrayInputStream(bucket, at + HEAD_BYTES, bucket[at + DIGEST_BYTES]);
        return KeyHistory.read(new DataInputStream(value), KeyHistory.FORMAT);
    }
}

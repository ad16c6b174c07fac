package dev.tidemark.core.replication.tail;

import dev.tidemark.core.model.batch.Digest;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The images that the target holds of a range: always as a digest, and row by row while there is room. The rows are an
 * immutable map from the hashes of keys to the hashes of their images, as two sorted arrays.
 *
 * <p>A digest alone keeps images that were replaced since. It then differs from the source's, which costs a delivery of
 * the range and loses nothing.
 */
final class RowHashes {
    static final RowHashes EMPTY = summed(Digest.EMPTY);

    private final Digest digest;
    private final long[] keys;
    private final long[] images;

    private RowHashes(Digest digest, long[] keys, long[] images) {
        this.digest = digest;
        this.keys = keys;
        this.images = images;
    }

    private RowHashes(long[] keys, long[] images) {
        this(new Digest(keys.length, Arrays.stream(images).sum()), keys, images);
    }

    static RowHashes summed(Digest digest) {
        return new RowHashes(digest, new long[0], new long[0]);
    }

    /** The rows that are committed there. */
    static RowHashes listed(TableReads reads, Range range, TableReads.Coverage coverage) {
        return reads.allImages(range, coverage, TableReads.View.COMMITTED)
                .map(page -> of(page.images()))
                .reduce(EMPTY, RowHashes::plus);
    }

    static RowHashes of(List<Image> images) {
        Map<Long, Long> sorted = new TreeMap<>();
        images.forEach(image -> sorted.put(image.key().longHash(), image.hash()));
        return new RowHashes(
                sorted.keySet().stream().mapToLong(Long::longValue).toArray(),
                sorted.values().stream().mapToLong(Long::longValue).toArray());
    }

    /** The rows that have a hash of their own: all or none. */
    int size() {
        return keys.length;
    }

    Digest digest() {
        return digest;
    }

    boolean isRowByRow() {
        return size() == digest.rows();
    }

    boolean holds(Image image) {
        int index = Arrays.binarySearch(keys, image.key().longHash());
        return index >= 0 && images[index] == image.hash();
    }

    boolean hasKeyOf(Image image) {
        return Arrays.binarySearch(keys, image.key().longHash()) >= 0;
    }

    /** Where both have a key, the newer one's image counts. */
    RowHashes plus(RowHashes newer) {
        if (!isRowByRow() || !newer.isRowByRow()) {
            return summed(digest.plus(newer.digest));
        }
        RowHashes older = without(newer);
        long[] mergedKeys = new long[older.size() + newer.size()];
        long[] mergedImages = new long[mergedKeys.length];
        for (int to = 0, o = 0, n = 0; to < mergedKeys.length; to++) {
            boolean takeOlder = n == newer.size() || (o < older.size() && older.keys[o] < newer.keys[n]);
            mergedKeys[to] = takeOlder ? older.keys[o] : newer.keys[n];
            mergedImages[to] = takeOlder ? older.images[o++] : newer.images[n++];
        }
        return new RowHashes(mergedKeys, mergedImages);
    }

    /** This very object if the two share no key. */
    RowHashes without(RowHashes other) {
        BitSet shared = new BitSet();
        for (int own = 0, theirs = 0; own < size() && theirs < other.size(); ) {
            if (keys[own] < other.keys[theirs]) {
                own++;
            } else if (keys[own] == other.keys[theirs++]) {
                shared.set(own++);
            }
        }
        if (shared.isEmpty()) {
            return this;
        }
        long[] keptKeys = new long[size() - shared.cardinality()];
        long[] keptImages = new long[keptKeys.length];
        for (int to = 0, from = shared.nextClearBit(0); to < keptKeys.length; from = shared.nextClearBit(from + 1)) {
            keptKeys[to] = keys[from];
            keptImages[to++] = images[from];
        }
        return new RowHashes(keptKeys, keptImages);
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(digest.rows());
        out.writeLong(digest.sum());
        out.writeBoolean(isRowByRow());
        if (isRowByRow()) {
            out.writeInt(size());
        }
        for (int i = 0; i < size(); i++) {
            out.writeLong(keys[i]);
            out.writeLong(images[i]);
        }
    }

    static RowHashes read(DataInput in) throws IOException {
        var digest = new Digest(in.readLong(), in.readLong());
        long[] keys = new long[in.readBoolean() ? in.readInt() : 0];
        long[] images = new long[keys.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = in.readLong();
            images[i] = in.readLong();
        }
        return new RowHashes(digest, keys, images);
    }
}

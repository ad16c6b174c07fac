package dev.tidemark.core.tail;

import dev.tidemark.core.batch.Key;
import dev.tidemark.core.batch.Stored;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A position as checkpoints, savepoints and the control plane's store hold it. Every version must stay readable. */
public final class PositionFormat {
    /** Keeps a checkpoint well under a megabyte. */
    static final int MOST_PRINTS = 20_000;

    private static final int VERSION = 2;

    private PositionFormat() {}

    public static String toText(TailPosition position) {
        return Base64.getEncoder().encodeToString(Stored.toBytes(position, PositionFormat::write));
    }

    public static TailPosition fromText(String text) {
        return Stored.fromBytes(Base64.getDecoder().decode(text), PositionFormat::read);
    }

    /** With no more row hashes than {@link #write} keeps. */
    public static TailPosition trimmed(TailPosition position) {
        return Upkeep.withPrintsUpTo(position, MOST_PRINTS);
    }

    public static void write(TailPosition position, DataOutput out) throws IOException {
        writeWhole(trimmed(position), out);
    }

    /** With all its row hashes. */
    public static void writeWhole(TailPosition position, DataOutput out) throws IOException {
        Cursor cursor = position.cursor();
        out.writeByte(VERSION);
        Stored.writeList(position.stretches(), out, PositionFormat::writeStretch);
        Stored.writeNullable(cursor == null ? null : cursor.key(), out, Key::write);
        Stored.writeList(position.openRows(), out, PositionFormat::writeOpenRow);
        writeOffset(position.lowestLiveStamp(), out);
        out.writeBoolean(position.regressed());
    }

    public static TailPosition read(DataInput in) throws IOException {
        int version = in.readByte();
        Stored.requireKnown(version, VERSION);
        List<Stretch> stretches = Stored.readList(in, from -> readStretch(from, version)).stream()
                .flatMap(Optional::stream)
                .toList();
        return new TailPosition(
                stretches,
                Stored.readNullable(in, Key::read),
                Stored.readList(in, PositionFormat::readOpenRow),
                readOffset(in),
                in.readBoolean());
    }

    public static void writeOffset(@Nullable BigInteger offset, DataOutput out) throws IOException {
        Stored.writeNullable(offset, out, (value, to) -> to.writeUTF(value.toString()));
    }

    public static @Nullable BigInteger readOffset(DataInput in) throws IOException {
        return Stored.readNullable(in, from -> new BigInteger(from.readUTF()));
    }

    private static void writeStretch(Stretch stretch, DataOutput out) throws IOException {
        writeOffset(stretch.range().low(), out);
        writeOffset(stretch.range().high(), out);
        out.writeBoolean(stretch.range().nulls());
        out.writeLong(stretch.rows());
        out.writeLong(stretch.delivered().digest().sum());
        Stored.writeNullable(stretch.delivered().prints(), out, Prints::write);
        out.writeLong(stretch.seenAt().toEpochMilli());
        Stored.writeNullable(stretch.passedAt(), out, (time, to) -> to.writeLong(time.toEpochMilli()));

        out.writeBoolean(stretch.leftOut());
    }

    /** Empty for one that has settled, as format 1 kept those too. */
    private static Optional<Stretch> readStretch(DataInput in, int version) throws IOException {
        var range = new Range(readOffset(in), readOffset(in), in.readBoolean());
        var delivered = new Delivered(new Digest(in.readLong(), in.readLong()), Stored.readNullable(in, Prints::read));
        Instant seenAt = Instant.ofEpochMilli(in.readLong());
        Instant passedAt = Stored.readNullable(in, from -> Instant.ofEpochMilli(from.readLong()));
        boolean unsettled = version > 1 || in.readUTF().equals("UNSETTLED");
        return Optional.of(new Stretch(range, delivered, seenAt, passedAt, in.readBoolean()))
                .filter(any -> unsettled);
    }

    private static void writeOpenRow(OpenRow row, DataOutput out) throws IOException {
        row.key().write(out);
        writeOffset(row.offset(), out);
        Stored.writeNullable(row.committedHash(), out, (hash, to) -> to.writeLong(hash));
    }

    private static OpenRow readOpenRow(DataInput in) throws IOException {
        return new OpenRow(Key.read(in), readOffset(in), Stored.readNullable(in, DataInput::readLong));
    }
}

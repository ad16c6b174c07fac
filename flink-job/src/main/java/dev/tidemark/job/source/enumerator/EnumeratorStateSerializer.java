package dev.tidemark.job.source.enumerator;

import static java.util.Objects.requireNonNull;

import dev.tidemark.core.model.batch.Key;
import dev.tidemark.core.model.batch.Stored;
import dev.tidemark.core.model.schema.TableName;
import dev.tidemark.core.replication.tail.FirstPage;
import dev.tidemark.core.replication.tail.PositionFormat;
import dev.tidemark.job.source.split.SplitSerializer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Every version must stay readable. It holds splits, so a new version of theirs is a new version of this. */
public final class EnumeratorStateSerializer implements SimpleVersionedSerializer<EnumeratorState> {
    private static final int VERSION = 3;

    @Override
    public int getVersion() {
        return VERSION;
    }

    @Override
    public byte[] serialize(EnumeratorState state) {
        return Stored.toBytes(
                state.tables(), (tables, out) -> Stored.writeList(tables, out, EnumeratorStateSerializer::write));
    }

    @Override
    public EnumeratorState deserialize(int version, byte[] bytes) throws IOException {
        Stored.requireKnown(version, VERSION);
        return new EnumeratorState(Stored.fromBytes(bytes, in -> Stored.readList(in, table -> read(table, version))));
    }

    private static void write(TableState table, DataOutput out) throws IOException {
        SplitSerializer.writeTable(table.table(), out);
        out.writeLong(table.generation());
        out.writeUTF(table.stage().name());
        PositionFormat.writeWhole(table.start(), out);
        table.log().write(out);
        out.writeLong(table.plan().totalRows());
        out.writeLong(table.plan().startedAt().toEpochMilli());
        out.writeLong(table.plan().splits());
        out.writeLong(table.plan().rows());
        Stored.writeNullable(table.plan().upTo(), out, Key::write);
        if (table.stage().hasFirstPage()) {
            requireNonNull(table.plan().firstPage()).write(out);
        }
        Stored.writeList(table.waiting(), out, SplitSerializer::writeLoad);
    }

    private static TableState read(DataInput in, int version) throws IOException {
        TableName name = SplitSerializer.readTable(in, version);
        long generation = SplitSerializer.readGeneration(in, version);
        var stage = TableState.Stage.valueOf(in.readUTF());
        return new TableState(
                name,
                generation,
                stage,
                PositionFormat.read(in),
                SplitSerializer.readLog(in, version),
                new TableState.Plan(
                        in.readLong(),
                        Instant.ofEpochMilli(in.readLong()),
                        in.readLong(),
                        in.readLong(),
                        Stored.readNullable(in, Key::read),
                        stage.hasFirstPage() ? FirstPage.read(in) : null),
                Stored.readList(in, split -> SplitSerializer.readLoad(split, version)));
    }
}

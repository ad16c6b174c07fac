package dev.tidemark.connector.iceberg.catalogue;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.tidemark.core.model.fault.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/** A table whose current metadata is the file with the highest version. A commit moves the next one into place. */
final class FolderTable implements TableOperations {
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,18})(\\.gz)?\\.metadata\\.json");

    private static final String HINT = "version-hint.text";

    private interface Work {
        void run() throws IOException;
    }

    private final Path metadata;
    private final FolderIO io;
    private @Nullable TableMetadata current;
    private @Nullable FileTime writtenAt;
    private long version;

    FolderTable(Path folder, FolderIO io) {
        this.metadata = folder.resolve("metadata");
        this.io = io;
    }

    @Override
    public @Nullable TableMetadata current() {
        return current;
    }

    /** It does not go by the hint, which is for other readers. */
    @Override
    public @Nullable TableMetadata refresh() {
        try {
            Path newest = newest();
            // A table that was made anew counts its versions from 1 again.
            FileTime time = newest == null ? null : Files.getLastModifiedTime(newest);
            long found = newest == null ? 0 : versionOf(newest);
            if (found != version || !Objects.equals(time, writtenAt)) {
                current = newest == null ? null : read(newest);
                version = found;
                writtenAt = time;
            }
            return current;
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    @Override
    public void commit(@Nullable TableMetadata base, TableMetadata updated) {
        Path draft = metadata.resolve(UUID.randomUUID() + ".draft");
        try {
            // Under a name that no reader takes for metadata.
            try (OutputStream out = io.newOutputFile(draft.toString()).create()) {
                out.write(TableMetadataParser.toJson(updated).getBytes(UTF_8));
            }
            publish(base, draft);
        } catch (FileAlreadyExistsException taken) {
            throw new CommitFailedException(taken, "Another engine has committed first");
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        } finally {
            io.deleteFile(draft.toString());
        }
        if (base != null && updated.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, false)) {
            base.previousFiles().stream()
                    .filter(earlier -> !updated.previousFiles().contains(earlier))
                    .forEach(earlier -> io.deleteFile(earlier.file()));
        }
    }

    /** A crash in a commit can leave the hint behind, and readers that go by it would stay there until the next. */
    void mendHint() {
        try {
            if (refresh() != null && !isHinted()) {
                whileLocked(this::writeHint);
            }
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    /** Old versions are deleted, so a name that is free does not show that it is the next. Hence the lock. */
    @SuppressWarnings("ReferenceEquality") // The metadata is read again only if it has changed.
    private void publish(@Nullable TableMetadata base, Path draft) throws IOException {
        whileLocked(() -> {
            if (refresh() != base) {
                throw new CommitFailedException("Another writer has committed first");
            }
            Files.move(draft, metadata.resolve("v" + (version + 1) + ".metadata.json"));
            FolderIO.force(metadata);
            writeHint();
        });
    }

    private void whileLocked(Work work) throws IOException {
        // A file lock keeps out other processes, but not this one's other threads.
        synchronized (("tidemark-iceberg-commit " + metadata.toRealPath()).intern()) {
            try (FileChannel lock = FileChannel.open(io.inside(metadata.resolve(".lock")), CREATE, WRITE)) {
                lock.lock();
                work.run();
            }
        }
    }

    private boolean isHinted() throws IOException {
        Path hint = metadata.resolve(HINT);
        return Files.exists(hint) && Files.readString(hint, ISO_8859_1).strip().equals(Long.toString(version));
    }

    private void writeHint() throws IOException {
        refresh();
        Path draft = Files.writeString(metadata.resolve(UUID.randomUUID() + ".draft"), Long.toString(version));
        Files.move(draft, metadata.resolve(HINT), ATOMIC_MOVE);
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String name) {
        return metadata.resolve(name).toString();
    }

    @Override
    public LocationProvider locationProvider() {
        TableMetadata table = requireNonNull(current);
        return LocationProviders.locationsFor(table.location(), table.properties());
    }

    /** Metadata names files in full, so the maintenance of a copied folder would delete the original's. */
    private TableMetadata read(Path file) throws IOException {
        TableMetadata table = TableMetadataParser.read(io, file.toString());
        Path home = io.pathOf(table.location()).resolve("metadata");
        if (!Files.exists(home) || !Files.isSameFile(home, metadata)) {
            throw new Refusal(
                    "target.table",
                    "The table in %s was copied or moved, and still names the files in %s."
                            .formatted(metadata.getParent(), table.location()),
                    "Put the folder back, or name a table that does not exist.");
        }
        return table;
    }

    private @Nullable Path newest() throws IOException {
        try (Stream<Path> files = Files.list(metadata)) {
            return files.filter(file -> {
                        String name = String.valueOf(file.getFileName());
                        return name.startsWith("v") && VERSION.matcher(name).matches();
                    })
                    .max(Comparator.comparingLong(FolderTable::versionOf))
                    .orElse(null);
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    private static long versionOf(Path file) {
        String name = String.valueOf(file.getFileName());
        Matcher parts = VERSION.matcher(name);
        return parts.matches() ? Long.parseLong(parts.group(1)) : 0;
    }
}

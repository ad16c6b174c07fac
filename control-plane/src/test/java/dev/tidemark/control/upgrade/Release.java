package dev.tidemark.control.upgrade;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Engine;
import dev.tidemark.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** What {@link ReleaseRecorder} has kept of one release. */
record Release(String version) {
    private static final Path ALL = Path.of("src/test/releases");

    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.map(folder -> new Release(folder.getFileName().toString()))
                    .toList();
        }
    }

    /**
     * Plans hold the name of the database and the identity of its server, and on another server a sync loads again.
     * MariaDB's identity is the same on every machine.
     */
    Database newSource() {
        return Servers.mariadb().newDatabase(databaseName());
    }

    Database newSourceWithLog() {
        return Servers.withLog(Engine.MARIADB)
                .newDatabase(databaseName() + "log")
                .withLogGrants();
    }

    boolean hasSync(String name) {
        return JsonMapper.shared().readTree(syncs()).findValuesAsString("name").contains(name);
    }

    /** The backup that the manual describes. */
    Path data() {
        return file("data.zip");
    }

    /** Makes the source as it was at the backup. */
    Path sourceScript() {
        return file("source.sql");
    }

    Path targetScript() {
        return file("target.sql");
    }

    /** Its answer to {@code GET /syncs}. */
    Path syncs() {
        return file("syncs.json");
    }

    /** The ids of its topics, by name. A release without {@link Feeds} has no such file. */
    Path topics() {
        return file("topics.json");
    }

    Path apiDocument() {
        return file("openapi.yaml");
    }

    private String databaseName() {
        return "release" + version.replaceAll("\\W", "x");
    }

    private Path file(String name) {
        return ALL.resolve(version).resolve(name).toAbsolutePath();
    }

    @Override
    public String toString() {
        return version;
    }
}

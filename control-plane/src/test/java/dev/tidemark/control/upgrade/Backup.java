package dev.tidemark.control.upgrade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.Database;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A release's data directory, unpacked and pointed at this run's servers before any job can call the old ports. */
record Backup(Path dataDir) {
    /** @param topicIds each recorded one with its successor. Brokers choose them, so no topic can get its own back. */
    static Backup restore(Release release, Path dataDir, Map<String, String> topicIds)
            throws IOException, SQLException {
        try (FileSystem zip = FileSystems.newFileSystem(release.data());
                Stream<Path> entries = Files.walk(zip.getPath(""))) {
            for (Path entry : entries.toList()) {
                Path copy = Files.copy(entry, dataDir.resolve(replaced(entry.toString(), topicIds)));
                if (entry.startsWith("state") && Files.isRegularFile(entry)) {
                    Files.writeString(copy, replaced(Files.readString(copy, ISO_8859_1), topicIds), ISO_8859_1);
                }
            }
        }
        Backup backup = new Backup(dataDir);
        for (var id : topicIds.entrySet()) {
            backup.update("UPDATE run_intent SET plan_json = REPLACE(plan_json, ?, ?)", id.getKey(), id.getValue());
        }
        return backup;
    }

    /** The password stays as it was sealed. */
    void repoint(String connection, String url, String username) throws SQLException {
        assertThat(update(
                        "UPDATE stored_connection SET url = ?, username = ? WHERE name = ?", url, username, connection))
                .isOne();
    }

    /** Plans hold when their tables were created, and a sync would take one that was made for this run for another. */
    void adoptTablesOf(Database source) throws SQLException {
        String created = "SELECT TABLE_NAME, UNIX_TIMESTAMP(CREATE_TIME) FROM information_schema.TABLES"
                + " WHERE TABLE_SCHEMA = DATABASE()";
        for (List<String> table : source.query(created)) {
            update(
                    "UPDATE run_intent SET plan_json = REGEXP_REPLACE(plan_json, ?, ?)",
                    "(?<head>\"database\":\"%s\",\"table\":\"%s\".*?\"creation\":)[1-9]\\d*"
                            .formatted(source.name(), table.get(0)),
                    "${head}" + table.get(1));
        }
    }

    /** A plan that still named a recorded topic would fail its sync, which would then look as if it had stalled. */
    void assertNoPlanNames(Collection<String> recordedTopicIds) throws SQLException {
        for (String id : recordedTopicIds) {
            assertThat(update("UPDATE run_intent SET plan_json = plan_json WHERE LOCATE(?, plan_json) > 0", id))
                    .as("plans whose edit the store has lost")
                    .isZero();
        }
    }

    private int update(String sql, String... values) throws SQLException {
        // As in the service: H2's compaction on closing can lose what was just written.
        String url = "jdbc:h2:file:" + dataDir.resolve("store") + ";MAX_COMPACT_TIME=0";
        try (Connection store = DriverManager.getConnection(url, "tidemark", "");
                PreparedStatement update = store.prepareStatement(sql)) {
            for (int at = 0; at < values.length; at++) {
                update.setString(at + 1, values[at]);
            }
            return update.executeUpdate();
        }
    }

    private static String replaced(String text, Map<String, String> successors) {
        String result = text;
        for (var one : successors.entrySet()) {
            result = result.replace(one.getKey(), one.getValue());
        }
        return result;
    }
}

package dev.tidemark.control.upgrade;

import static dev.tidemark.control.Shop.json;
import static dev.tidemark.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Service;
import java.util.List;

/** A release's sync that follows the binary log and hashes a column. It has a source of its own, with a log. */
record LoggedSync(Database source, Service api, Database target) {
    static final String NAME = "logged";

    private static final String ROWS = "SELECT id, note FROM logged ORDER BY id";

    static LoggedSync of(Release release, Service api, Database target) {
        Database source = release.newSourceWithLog();
        source.execute(
                "CREATE TABLE logged (id INT PRIMARY KEY, note VARCHAR(20)) COLLATE utf8mb4_bin",
                "INSERT INTO logged VALUES (1, 'Zoë'), (2, 'two')");
        return new LoggedSync(source, api, target);
    }

    /** Returns once all is delivered. */
    void register() {
        api.addConnection(NAME, source, source.reader());
        api.post("/syncs", json("""
                {name: 'logged', parallelism: 1, target: {connection: 'target'},
                 source: {connection: 'logged', table: 'logged', mode: 'log', masks: {note: 'hash'}}}"""));
        patiently().until(() -> api.get("/syncs/logged/lag").path("equalAsOf").isString());
        assertThat(target.query(ROWS)).hasSize(2);
    }

    void changeSource() {
        source.execute("DELETE FROM logged WHERE id = 2", "INSERT INTO logged VALUES (1000, 'Zoë')");
    }

    /** The new row must get the hash that the release wrote for the same note. */
    void assertChangesArriveOnResuming() {
        String hash = target.value("SELECT note FROM logged WHERE id = 1");
        api.post("/syncs/logged/resume");
        patiently()
                .untilAsserted(() ->
                        assertThat(target.query(ROWS)).containsExactly(List.of("1", hash), List.of("1000", hash)));
    }
}

package dev.tidemark.control.settings;

import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.stereotype.Component;

/** H2 in the data directory, unless {@code spring.datasource.url} names another store. */
@Component
@ConditionalOnProperty(name = "spring.datasource.url", havingValue = "false", matchIfMissing = true)
class DefaultStore implements JdbcConnectionDetails {
    private final Settings settings;

    DefaultStore(Settings settings) {
        this.settings = settings;
    }

    @Override
    public String getJdbcUrl() {
        // Without WRITE_DELAY=0, H2 acknowledges a commit half a second before it writes it.
        // The compaction that H2 2.3 runs when it closes can lose commits, so it gets no time.
        return "jdbc:h2:file:" + settings.dataDir().resolve("store")
                + ";WRITE_DELAY=0;MAX_COMPACT_TIME=0;DB_CLOSE_ON_EXIT=FALSE;LOCK_TIMEOUT=10000;TRACE_LEVEL_FILE=0";
    }

    @Override
    public String getUsername() {
        return "tidemark";
    }

    @Override
    public String getPassword() {
        return "";
    }
}

package dev.tidemark.control.connection;

import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.KafkaUrl;
import dev.tidemark.core.connection.Medium;
import dev.tidemark.core.connection.TlsMode;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Writes into each stored URL the TLS mode that it had by default, from before certificates were checked. */
@Component
class ExplicitTlsMigration implements JavaMigration {
    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("4.1");
    }

    @Override
    public String getDescription() {
        return "explicit TLS";
    }

    @Override
    public @Nullable Integer getChecksum() {
        return null;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return true;
    }

    @Override
    public void migrate(Context context) throws SQLException {
        Connection store = context.getConnection();
        Map<String, String> urls = new HashMap<>();
        try (Statement statement = store.createStatement()) {
            // The longest URL must have room for its option.
            statement.execute(
                    store.getMetaData().getURL().matches("jdbc:(mysql|mariadb):.*")
                            ? "ALTER TABLE stored_connection MODIFY url VARCHAR(2100) NOT NULL"
                            : "ALTER TABLE stored_connection ALTER COLUMN url SET DATA TYPE VARCHAR(2100)");
            try (ResultSet rows = statement.executeQuery("SELECT lookup_name, url, username FROM stored_connection")) {
                while (rows.next()) {
                    String name = rows.getString(1);
                    String url = rows.getString(2);
                    formerMode(url, rows.getString(3))
                            .ifPresent(option -> urls.put(name, DatabaseUrl.withOption(url, option)));
                }
            }
        }
        try (PreparedStatement update =
                store.prepareStatement("UPDATE stored_connection SET url = ? WHERE lookup_name = ?")) {
            for (Map.Entry<String, String> changed : urls.entrySet()) {
                update.setString(1, changed.getValue());
                update.setString(2, changed.getKey());
                update.executeUpdate();
            }
        }
    }

    /** As an option. Empty if the URL means what it meant. */
    private static Optional<String> formerMode(String url, String username) {
        if (Medium.of(url) == Medium.KAFKA) {
            KafkaUrl parts = KafkaUrl.parse(url);
            return parts.options().containsKey(KafkaUrl.PROTOCOL) || TlsMode.isLoopback(parts.address())
                    ? Optional.empty()
                    : Optional.of(KafkaUrl.PROTOCOL + (username.isEmpty() ? "=PLAINTEXT" : "=SASL_PLAINTEXT"));
        }
        if (!DatabaseUrl.isBuiltIn(url)) {
            return Optional.empty();
        }
        DatabaseUrl parts = DatabaseUrl.parse(url);
        return parts.statedTls() != null || TlsMode.isLoopback(parts.address())
                ? Optional.empty()
                : Optional.of(parts.kind() == DatabaseUrl.Kind.MYSQL ? "sslMode=PREFERRED" : "sslmode=prefer");
    }
}

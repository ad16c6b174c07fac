package dev.tidemark.core.connection;

import dev.tidemark.core.dialect.Dialects;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;

/** Opens connections whose sessions are the same whatever the server's defaults, the JVM's zone and the URL. */
public final class Connections {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration LOGIN_SILENCE = Duration.ofSeconds(8);
    private static final Duration SOURCE_SILENCE = Duration.ofMinutes(10);
    /** Above the targets' lock timeouts, so that a locked target answers before it counts as silent. */
    private static final Duration TARGET_SILENCE = Duration.ofMinutes(3);

    // Keys are sorted by max_sort_length bytes only, and a sort fails if a row does not fit its buffer. From 8.0.12 on
    // that buffer grows as needed, so it can be large. A stream waits for as long as the target is slow.
    private static final String SOURCE_SESSION = """
            SET SESSION time_zone = '+00:00', sql_auto_is_null = 0, autocommit = 1,
                sql_big_selects = 1, sql_select_limit = 18446744073709551615, net_write_timeout = 600,
                max_sort_length = 16384,
                sort_buffer_size = CAST(GREATEST(@@sort_buffer_size, 2097152 /*!80012 * 32 */) AS UNSIGNED)""";

    private static final String SOURCE_MODE = "ALLOW_INVALID_DATES";

    // Lenient, since only that stores zero dates and ENUM's error value. Writers fail on the warnings instead.
    private static final String TARGET_MODE = "ALLOW_INVALID_DATES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION";

    private static final String MYSQL_TARGET_SESSION = """
            SET SESSION time_zone = '+00:00', sql_notes = 1, autocommit = 1,
                sql_select_limit = 18446744073709551615, lock_wait_timeout = 20, innodb_lock_wait_timeout = 20""";

    private static final String POSTGRES_TARGET_SESSION = """
            SET TimeZone = 'UTC'; SET IntervalStyle = 'postgres'; SET lock_timeout = '20s'; SET statement_timeout = 0;
            SET client_min_messages = 'error'; SET default_transaction_isolation = 'read committed'""";

    // A lock is given up well before a writer would take the wait for silence. The server ends a session that its
    // writer has lost, as that may hold locks.
    private static final String MYSQL_WRITER_SESSION = """
            lock_wait_timeout = 5, innodb_lock_wait_timeout = 5, wait_timeout = 20, net_read_timeout = 20""";
    private static final String POSTGRES_WRITER_SESSION =
            "SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '20s'";

    private Connections() {}

    /**
     * Read only and READ COMMITTED. MySQL's is in autocommit and UTC, and uses the text protocol, so getBytes gives printed
     * values. Another database's needs a rollback after each query.
     */
    public static Connection openSource(Endpoint endpoint) throws SQLException {
        DatabaseUrl url = DatabaseUrl.parse(endpoint.url());
        if (url.kind() != DatabaseUrl.Kind.MYSQL) {
            return openOtherSource(url, endpoint);
        }
        Properties properties = mysqlProperties(url, endpoint, SOURCE_MODE);
        properties.setProperty("useLocalSessionState", "true");
        properties.setProperty("netTimeoutForStreamingResults", "0");
        return configured(new com.mysql.cj.jdbc.NonRegisteringDriver(), url, properties, connection -> {
            execute(connection, SOURCE_SESSION);
            // The driver would skip its own statements if it believed that the session were so already.
            execute(connection, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY");
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            limitSilence(connection, SOURCE_SILENCE);
        });
    }

    private static Connection openOtherSource(DatabaseUrl url, Endpoint endpoint) throws SQLException {
        SetUp setUp = connection -> {
            Dialects.serving(url.forDriver()).prepare(connection);
            if (connection.getTransactionIsolation() == Connection.TRANSACTION_READ_UNCOMMITTED) {
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            }
            // Some drivers stream only inside a transaction, and some take read-only for a mere hint.
            connection.setAutoCommit(false);
            limitSilence(connection, SOURCE_SILENCE);
        };
        if (url.kind() == DatabaseUrl.Kind.POSTGRESQL) {
            Properties properties = postgresProperties(url, endpoint);
            // A statement that the server has prepared would give other text, and fail once its table is altered.
            properties.setProperty("prepareThreshold", "0");
            return configured(new org.postgresql.Driver(), url, properties, setUp);
        }
        Properties account = new Properties();
        account.setProperty("user", endpoint.username());
        account.setProperty("password", endpoint.password());
        return configured(AddedDrivers.accepting(url.forDriver()).orElseThrow(), url, account, setUp);
    }

    /** Ends a connection at once, whatever it is doing. */
    public static void drop(Connection connection) {
        try {
            connection.abort(Runnable::run);
            if (connection.isClosed()) {
                return;
            }
        } catch (SQLException unsupported) {
            // Closing is all that is left.
        }
        // That may wait for a running query.
        Thread closing = new Thread(
                () -> {
                    try {
                        connection.close();
                    } catch (SQLException alreadyGone) {
                        // There is nothing left to release.
                    }
                },
                "tidemark-close");
        closing.setDaemon(true);
        closing.start();
    }

    /** In autocommit and UTC. */
    public static Connection openTarget(Endpoint endpoint) throws SQLException {
        return openTarget(endpoint, POSTGRES_TARGET_SESSION, MYSQL_TARGET_SESSION);
    }

    /** A target's connection that waits only briefly for a lock, and that the server may end after 20 s of rest. */
    public static Connection openWriter(Endpoint endpoint) throws SQLException {
        return openTarget(
                endpoint,
                POSTGRES_TARGET_SESSION + "; " + POSTGRES_WRITER_SESSION,
                MYSQL_TARGET_SESSION + ", " + MYSQL_WRITER_SESSION);
    }

    private static Connection openTarget(Endpoint endpoint, String postgresSession, String mysqlSession)
            throws SQLException {
        DatabaseUrl url = DatabaseUrl.parse(endpoint.url());
        if (url.kind() == DatabaseUrl.Kind.POSTGRESQL) {
            return configured(new org.postgresql.Driver(), url, postgresProperties(url, endpoint), connection -> {
                execute(connection, postgresSession);
                limitSilence(connection, TARGET_SILENCE);
            });
        }
        Properties properties = mysqlProperties(url, endpoint, TARGET_MODE);
        properties.setProperty("useServerPrepStmts", "true");
        properties.setProperty("emulateUnsupportedPstmts", "false");
        // Announces LOAD DATA LOCAL to the server, for loading from memory. No file can exist under this path.
        properties.setProperty("allowLoadLocalInfileInPath", "/dev/null/none");
        return configured(new com.mysql.cj.jdbc.NonRegisteringDriver(), url, properties, connection -> {
            execute(connection, mysqlSession);
            limitSilence(connection, TARGET_SILENCE);
        });
    }

    private static Properties mysqlProperties(DatabaseUrl url, Endpoint endpoint, String sqlMode) {
        Properties properties = properties(url, endpoint);
        // The driver quotes names and values by the mode that it finds at login, so a later SET would mislead it.
        properties.setProperty("sessionVariables", "sql_mode='" + sqlMode + "'");
        properties.setProperty("connectTimeout", String.valueOf(CONNECT_TIMEOUT.toMillis()));
        properties.setProperty("socketTimeout", String.valueOf(LOGIN_SILENCE.toMillis()));
        properties.setProperty("socketFactory", ClosableSockets.MySql.class.getName());
        properties.setProperty("characterEncoding", "UTF-8");
        properties.setProperty("characterSetResults", "UTF-8");
        properties.setProperty("connectionTimeZone", "UTC");
        properties.setProperty("jdbcCompliantTruncation", "false");
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("enableEscapeProcessing", "false");
        properties.setProperty("processEscapeCodesForPrepStmts", "false");
        properties.setProperty("allowLoadLocalInfile", "false");
        properties.setProperty("connectionAttributes", "program_name:tidemark");
        DriverTls.configure(properties, url, endpoint.tls());
        return properties;
    }

    private static Properties postgresProperties(DatabaseUrl url, Endpoint endpoint) {
        Properties properties = properties(url, endpoint);
        properties.setProperty("connectTimeout", String.valueOf(CONNECT_TIMEOUT.toSeconds()));
        properties.setProperty("socketTimeout", String.valueOf(LOGIN_SILENCE.toSeconds()));
        properties.setProperty("socketFactory", ClosableSockets.Postgres.class.getName());
        properties.setProperty("ApplicationName", "tidemark");
        DriverTls.configure(properties, url, endpoint.tls());
        return properties;
    }

    private static Properties properties(DatabaseUrl url, Endpoint endpoint) {
        Properties properties = new Properties();
        properties.putAll(url.options());
        properties.setProperty("user", endpoint.username());
        properties.setProperty("password", endpoint.password());
        properties.setProperty("tcpKeepAlive", "true");
        return properties;
    }

    private static Connection configured(Driver driver, DatabaseUrl url, Properties properties, SetUp setUp)
            throws SQLException {
        Connection connection = driver.connect(url.forDriver(), properties);
        try {
            setUp.apply(connection);
            return connection;
        } catch (SQLException | RuntimeException e) {
            drop(connection);
            throw e;
        }
    }

    public static void limitSilence(Connection connection, Duration limit) throws SQLException {
        try {
            connection.setNetworkTimeout(Runnable::run, (int) limit.toMillis());
        } catch (SQLFeatureNotSupportedException unsupported) {
            // Such a driver is limited by the timeouts of its queries alone.
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private interface SetUp {
        void apply(Connection connection) throws SQLException;
    }
}

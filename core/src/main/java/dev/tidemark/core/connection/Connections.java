package dev.tidemark.core.connection;

import dev.tidemark.core.dialect.Dialects;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.function.Function;

/** Opens connections whose sessions are the same whatever the server's defaults, the JVM's zone and the URL. */
public final class Connections {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration LOGIN_SILENCE = Duration.ofSeconds(8);
    private static final Duration SOURCE_SILENCE = Duration.ofMinutes(10);
    /** Above the targets' lock timeouts, so that a locked target answers before it counts as silent. */
    private static final Duration TARGET_SILENCE = Duration.ofMinutes(3);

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
        Properties properties = mysqlProperties(url, endpoint, MySqlSession.SOURCE_MODE);
        properties.setProperty("useLocalSessionState", "true");
        properties.setProperty("netTimeoutForStreamingResults", "0");
        return configured(new com.mysql.cj.jdbc.NonRegisteringDriver(), url, properties, connection -> {
            execute(connection, MySqlSession.SOURCE);
            // The driver would skip its own statements if it believed that the session were so already.
            execute(connection, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY");
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            limitSilence(connection, SOURCE_SILENCE);
        });
    }

    private static Connection openOtherSource(DatabaseUrl url, Endpoint endpoint) throws SQLException {
        SetUp setUp = connection -> {
            Dialects.serving(url.forDriver()).prepare(connection);
            if (url.kind() == DatabaseUrl.Kind.OTHER
                    && connection.getTransactionIsolation() == Connection.TRANSACTION_READ_UNCOMMITTED) {
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            }
            // Some drivers stream only inside a transaction, and some take read-only for a mere hint.
            connection.setAutoCommit(false);
            limitSilence(connection, SOURCE_SILENCE);
        };
        if (url.kind() == DatabaseUrl.Kind.POSTGRESQL) {
            return openPostgres(url, endpoint, PostgresSession.source(url), setUp);
        }
        Properties account = new Properties();
        account.setProperty("user", endpoint.username());
        account.setProperty("password", endpoint.password());
        return configured(AddedDrivers.accepting(url.forDriver()).orElseThrow(), url, account, setUp);
    }

    /** For reading a target. It is like a source's, in which values are printed exactly; PostgreSQL's needs its commits. */
    public static Connection openComparison(Endpoint endpoint) throws SQLException {
        DatabaseUrl url = DatabaseUrl.parse(endpoint.url());
        if (url.kind() == DatabaseUrl.Kind.MYSQL) {
            return openSource(endpoint);
        }
        return openPostgres(url, endpoint, PostgresSession.comparison(url), connection -> {
            // Its driver streams only inside a transaction.
            connection.setAutoCommit(false);
            limitSilence(connection, SOURCE_SILENCE);
        });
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
        return openTarget(endpoint, PostgresSession::target, MySqlSession.TARGET);
    }

    /** A target's connection that waits only briefly for a lock, and that the server may end after 20 s of rest. */
    public static Connection openWriter(Endpoint endpoint) throws SQLException {
        return openTarget(endpoint, PostgresSession::writer, MySqlSession.WRITER);
    }

    private static Connection openTarget(
            Endpoint endpoint, Function<DatabaseUrl, String> postgresSession, String mysqlSession) throws SQLException {
        DatabaseUrl url = DatabaseUrl.parse(endpoint.url());
        if (url.kind() == DatabaseUrl.Kind.POSTGRESQL) {
            return openPostgres(
                    url, endpoint, postgresSession.apply(url), connection -> limitSilence(connection, TARGET_SILENCE));
        }
        Properties properties = mysqlProperties(url, endpoint, MySqlSession.TARGET_MODE);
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

    private static Connection openPostgres(DatabaseUrl url, Endpoint endpoint, String settings, SetUp setUp)
            throws SQLException {
        Properties properties = properties(url, endpoint);
        properties.remove(PostgresSession.SCHEMA);
        properties.setProperty("connectTimeout", String.valueOf(CONNECT_TIMEOUT.toSeconds()));
        properties.setProperty("socketTimeout", String.valueOf(LOGIN_SILENCE.toSeconds()));
        properties.setProperty("socketFactory", ClosableSockets.Postgres.class.getName());
        properties.setProperty("ApplicationName", "tidemark");
        // A statement that the server has prepared belongs to one session, gives other text, and fails once its table
        // is altered.
        properties.setProperty("prepareThreshold", "0");
        DriverTls.configure(properties, url, endpoint.tls());
        return TransactionSettings.around(configured(new org.postgresql.Driver(), url, properties, setUp), settings);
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

package dev.tidemark.connector.mysql.client;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.JdbcConnections;
import dev.tidemark.core.connection.JdbcConnections.Use;
import dev.tidemark.core.connection.Tls;
import dev.tidemark.core.connection.TlsClient;
import dev.tidemark.core.connection.TlsMode;
import dev.tidemark.core.model.fault.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;

/** Opens connections to MySQL and MariaDB. Those that read use the text protocol, so getBytes gives printed values. */
public final class MySqlConnections {

    /** The version that Doris announces, unless it is set to another. */
    private static final String OF_DORIS = "5.7.99";

    private MySqlConnections() {}

    public static Connection open(Endpoint endpoint, Use use) throws SQLException {
        DatabaseUrl url = MySqlUrls.parse(endpoint.url());
        boolean reads = use == Use.SOURCE || use == Use.READ_BACK;
        Properties properties = properties(url, endpoint);
        // The driver quotes names and values by the mode that it finds at login, so a later SET would mislead it.
        properties.setProperty(
                "sessionVariables", "sql_mode='" + (reads ? MySqlSession.SOURCE_MODE : MySqlSession.TARGET_MODE) + "'");
        if (reads) {
            properties.setProperty("useLocalSessionState", "true");
            properties.setProperty("netTimeoutForStreamingResults", "0");
            // Otherwise the driver reads the clock for each row.
            properties.setProperty("maintainTimeStats", "false");
            // Keeps every row as its packet, which a load reads for itself.
            properties.setProperty("largeRowSizeThreshold", "0");
        } else {
            properties.setProperty("useServerPrepStmts", "true");
            properties.setProperty("emulateUnsupportedPstmts", "false");
            // Announces LOAD DATA LOCAL to the server, for loading from memory. No file can exist under this path.
            properties.setProperty("allowLoadLocalInfileInPath", "/dev/null/none");
        }
        String session = reads ? MySqlSession.SOURCE : use == Use.WRITER ? MySqlSession.WRITER : MySqlSession.TARGET;
        return open(url, properties, use, connection -> {
            if (use == Use.TARGET || OF_DORIS.equals(connection.getMetaData().getDatabaseProductVersion())) {
                refuseDoris(connection);
            }
            JdbcConnections.execute(connection, session);
            if (reads) {
                // The driver would skip its own statements if it believed that the session were so already.
                JdbcConnections.execute(
                        connection, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY");
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            }
        });
    }

    /** For any server of MySQL's protocol. */
    public static Connection open(DatabaseUrl url, Properties properties, Use use, JdbcConnections.SetUp setUp)
            throws SQLException {
        return JdbcConnections.open(new NonRegisteringDriver(), url.forDriver("mysql"), properties, use, setUp);
    }

    public static String versionComment(Connection connection) throws SQLException {
        return Objects.toString(JdbcConnections.value(connection, "SELECT @@version_comment"), "");
    }

    public static boolean isDoris(String versionComment) {
        return versionComment.toLowerCase(Locale.ROOT).contains("doris");
    }

    /** It would accept much of MySQL's SQL, and then keep rows by other rules. */
    private static void refuseDoris(Connection connection) throws SQLException {
        if (isDoris(versionComment(connection))) {
            throw new Refusal(
                    "url",
                    "The server is Apache Doris, which only speaks MySQL's protocol.",
                    "Begin the URL with jdbc:doris:. Doris can only be a target.");
        }
    }

    public static TlsMode tlsMode(DatabaseUrl url, Tls tls) {
        return TlsMode.chosen(MySqlUrls.statedTls(url), url.address(), tls, TlsMode.PREFERRED);
    }

    /** The driver's settings that any server of MySQL's protocol gets. */
    public static Properties properties(DatabaseUrl url, Endpoint endpoint) {
        Properties properties = JdbcConnections.properties(url, endpoint);
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("connectTimeout", String.valueOf(JdbcConnections.CONNECT_TIMEOUT.toMillis()));
        properties.setProperty("socketTimeout", String.valueOf(JdbcConnections.LOGIN_SILENCE.toMillis()));
        properties.setProperty("socketFactory", MySqlSockets.class.getName());
        properties.setProperty("characterEncoding", "UTF-8");
        properties.setProperty("characterSetResults", "UTF-8");
        properties.setProperty("connectionTimeZone", "UTC");
        properties.setProperty("jdbcCompliantTruncation", "false");
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("enableEscapeProcessing", "false");
        properties.setProperty("processEscapeCodesForPrepStmts", "false");
        properties.setProperty("allowLoadLocalInfile", "false");
        properties.setProperty("connectionAttributes", "program_name:tidemark");
        TlsMode mode = tlsMode(url, endpoint.tls());
        // A URL that asks for a check is served as the driver documents, where the machine is set up for that.
        boolean byDriver = MySqlUrls.statedTls(url) != null && System.getProperty("javax.net.ssl.keyStore") != null;
        if (!endpoint.tls().equals(Tls.NONE) || (mode.checksCertificate() && !byDriver)) {
            properties.putAll(TlsClient.properties(mode, endpoint.tls()));
            properties.setProperty("sslMode", mode == TlsMode.PREFERRED ? "PREFERRED" : "REQUIRED");
            properties.setProperty("socketFactory", MySqlSockets.WithTls.class.getName());
        }
        return properties;
    }
}

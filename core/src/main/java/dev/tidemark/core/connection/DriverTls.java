package dev.tidemark.core.connection;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.log.Log;
import com.mysql.cj.protocol.ServerSession;
import com.mysql.cj.protocol.SocketConnection;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.WrappedFactory;

/** Has the JDBC drivers make their handshakes through a {@link TlsClient}. They make these factories by name. */
public final class DriverTls {
    private DriverTls() {}

    /** Replaces what the URL's options say of TLS, unless the driver does all that is needed with them. */
    static void configure(Properties properties, DatabaseUrl url, Tls tls) {
        TlsMode mode = url.tlsMode(tls);
        if (tls.equals(Tls.NONE) && (!mode.checksCertificate() || usesFilesOfItsOwn(url))) {
            return;
        }
        properties.putAll(TlsClient.properties(mode, tls));
        boolean optional = mode == TlsMode.PREFERRED;
        if (url.kind() == DatabaseUrl.Kind.MYSQL) {
            properties.setProperty("sslMode", optional ? "PREFERRED" : "REQUIRED");
            properties.setProperty("socketFactory", MySql.class.getName());
        } else {
            properties.setProperty("sslmode", optional ? "prefer" : "require");
            properties.setProperty("sslfactory", Postgres.class.getName());
        }
    }

    /** A URL that asks for a check is served as its driver documents, where the machine is set up for that. */
    private static boolean usesFilesOfItsOwn(DatabaseUrl url) {
        boolean libpq =
                url.kind() == DatabaseUrl.Kind.POSTGRESQL && !url.options().containsKey("sslfactory");
        return url.statedTls() != null
                && (libpq
                        ? Files.exists(Path.of(System.getProperty("user.home"), ".postgresql", "root.crt"))
                        : System.getProperty("javax.net.ssl.keyStore") != null);
    }

    /** For MySQL's driver. */
    public static final class MySql extends ClosableSockets.MySql {
        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The driver's own signature
        public <T extends Closeable> T performTlsHandshake(SocketConnection connection, ServerSession session, Log log)
                throws IOException {
            PropertySet properties = connection.getPropertySet();
            SSLSocket socket = TlsClient.of(name -> valueOf(properties.getStringProperty(name)))
                    .socket(rawSocket, host, port);
            socket.setEnabledProtocols(
                    narrowed(socket.getEnabledProtocols(), properties.getStringProperty(PropertyKey.tlsVersions)));
            socket.setEnabledCipherSuites(narrowed(
                    socket.getEnabledCipherSuites(), properties.getStringProperty(PropertyKey.tlsCiphersuites)));
            socket.startHandshake();
            sslSocket = socket;
            return (T) socket;
        }

        private static String[] narrowed(String[] enabled, RuntimeProperty<String> option) {
            String wanted = valueOf(option);
            return wanted == null
                    ? enabled
                    : Arrays.stream(enabled)
                            .filter(List.of(wanted.split("\\s*,\\s*"))::contains)
                            .toArray(String[]::new);
        }

        private static @Nullable String valueOf(@Nullable RuntimeProperty<String> property) {
            return property == null ? null : property.getValue();
        }
    }

    /** For PostgreSQL's driver, which asks only for TLS over a socket that it has connected. */
    public static final class Postgres extends WrappedFactory {
        private final TlsClient client;

        public Postgres(Properties properties) {
            client = TlsClient.of(properties::getProperty);
        }

        @Override
        public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
            return client.socket(plain, host, port);
        }
    }
}

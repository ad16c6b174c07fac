package dev.tidemark.core.connection;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A connection's own certificates. Without {@code ca} or {@code fingerprint}, the JVM's authorities are trusted.
 *
 * @param ca the only authorities that are trusted, in PEM
 * @param fingerprint of the only certificate that is trusted: see {@link Certificates#fingerprint}
 * @param clientCertificate in PEM, followed by its chain
 * @param clientKey that certificate's private key: PKCS #8, in Base64
 */
public record Tls(
        @Nullable String ca,
        @Nullable String fingerprint,
        @Nullable String clientCertificate,
        @Nullable String clientKey)
        implements Serializable {
    public static final Tls NONE = new Tls(null, null, null, null);

    private static final String CA = "tidemark.tls.ca";
    private static final String FINGERPRINT = "tidemark.tls.fingerprint";
    private static final String CLIENT_CERTIFICATE = "tidemark.tls.client-certificate";
    private static final String CLIENT_KEY = "tidemark.tls.client-secret";

    public boolean hasOwnTrust() {
        return ca != null || fingerprint != null;
    }

    static Tls read(Function<String, @Nullable String> properties) {
        return new Tls(
                properties.apply(CA),
                properties.apply(FINGERPRINT),
                properties.apply(CLIENT_CERTIFICATE),
                properties.apply(CLIENT_KEY));
    }

    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        putIfGiven(properties, CA, ca);
        putIfGiven(properties, FINGERPRINT, fingerprint);
        putIfGiven(properties, CLIENT_CERTIFICATE, clientCertificate);
        putIfGiven(properties, CLIENT_KEY, clientKey);
        return properties;
    }

    private static void putIfGiven(Map<String, String> properties, String name, @Nullable String value) {
        if (value != null) {
            properties.put(name, value);
        }
    }

    @Override
    public String toString() {
        return "Tls" + properties().keySet();
    }
}

package dev.tidemark.control.connection;

import dev.tidemark.control.web.Names;
import dev.tidemark.core.connection.Tls;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import org.jspecify.annotations.Nullable;

@Entity
class StoredConnection {
    @Id
    private String lookupName = "";

    private String name = "";
    private String url = "";
    private String username = "";
    private String sealedPassword = "";
    private @Nullable Integer maxConnections;
    private @Nullable String tlsCa;
    private @Nullable String tlsFingerprint;
    private @Nullable String clientCertificate;
    private @Nullable String sealedClientKey;

    @Version
    private @Nullable Long revision;

    protected StoredConnection() {}

    StoredConnection(String name) {
        this.lookupName = Names.lookup(name);
        this.name = name;
    }

    void pointAt(String url, String username, String sealedPassword) {
        this.url = url;
        this.username = username;
        this.sealedPassword = sealedPassword;
    }

    void secure(Tls tls, @Nullable String sealedKey) {
        tlsCa = tls.ca();
        tlsFingerprint = tls.fingerprint();
        clientCertificate = tls.clientCertificate();
        sealedClientKey = sealedKey;
    }

    /** @param clientKey the opened one, or null where it is not needed */
    Tls tls(@Nullable String clientKey) {
        return new Tls(tlsCa, tlsFingerprint, clientCertificate, clientKey);
    }

    @Nullable
    String sealedClientKey() {
        return sealedClientKey;
    }

    void cap(@Nullable Integer most) {
        maxConnections = most;
    }

    @Nullable
    Integer maxConnections() {
        return maxConnections;
    }

    String name() {
        return name;
    }

    String url() {
        return url;
    }

    String username() {
        return username;
    }

    String sealedPassword() {
        return sealedPassword;
    }
}

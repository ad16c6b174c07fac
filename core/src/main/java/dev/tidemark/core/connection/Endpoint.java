package dev.tidemark.core.connection;

import java.io.Serializable;
import java.util.Locale;

/** A server's address, the account to use there, and the certificates for the way. */
public record Endpoint(String url, String username, String password, Tls tls) implements Serializable {
    public Endpoint(String url, String username, String password) {
        this(url, username, password, Tls.NONE);
    }

    /** The URL up to its database, which is the same for all connections that spell the server's address alike. */
    public static String serverOf(String url) {
        return url.toLowerCase(Locale.ROOT).replaceFirst("(//[^/?;]*).*", "$1");
    }

    @Override
    public String toString() {
        return username + " at " + url;
    }
}

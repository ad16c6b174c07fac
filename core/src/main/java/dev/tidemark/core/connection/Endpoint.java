package dev.tidemark.core.connection;

import java.io.Serializable;
import java.util.Locale;

/** A database's address and the account to use there. */
public record Endpoint(String url, String username, String password) implements Serializable {
    /** The URL up to its database, which is the same for all connections that spell the server's address alike. */
    public static String serverOf(String url) {
        return url.toLowerCase(Locale.ROOT).replaceFirst("(//[^/?;]*).*", "$1");
    }

    @Override
    public String toString() {
        return username + " at " + url;
    }
}

package dev.tidemark.control.connection;

import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Medium;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.fault.Refusal;
import java.util.List;

/** What differs between connections by medium. Each is a bean. Methods throw a {@link Refusal} of the field at fault. */
interface ConnectionKind {
    Medium medium();

    /** Checks the URL, and gives the servers that a password would be sent to. */
    String address(String url);

    /** The part of the URL that may not change under a sync, since its positions would mean nothing. */
    String place(String url);

    /** Logs in. */
    ConnectionCheck check(Endpoint endpoint);

    List<SourceTable> tables(Endpoint endpoint);

    /** The field of a connection that a failed login points to. */
    static String fieldOf(Fault fault) {
        if (fault.code().endsWith("CERTIFICATE_UNTRUSTED")) {
            return TlsFields.FINGERPRINT;
        }
        return fault.code().endsWith("LOGIN_REFUSED") ? "password" : "url";
    }
}

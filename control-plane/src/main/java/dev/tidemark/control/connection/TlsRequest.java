package dev.tidemark.control.connection;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "A connection's own certificates. Without `ca` or `fingerprint`, Java's authorities are trusted.")
record TlsRequest(
        @Schema(description = "The only authorities to trust, in PEM.") @Nullable
        String ca,

        @Schema(description = "The SHA-256 of the only certificate to trust, whatever its issuer, host and dates.")
        @Nullable
        String fingerprint,

        @Schema(description = "For a server that asks for one: in PEM, followed by its chain.") @Nullable
        String clientCertificate,

        @Schema(
                format = "password",
                description =
                        "That certificate's private key, in PEM and not encrypted. Never shown again. A change may leave it out if the server and the certificate stay.")
        @Nullable
        String clientKey) {
    @Override
    public String toString() {
        return "Certificates";
    }
}

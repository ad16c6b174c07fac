package dev.tidemark.control.connection;

import dev.tidemark.control.web.Fields;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.connection.Certificates;
import dev.tidemark.core.connection.Tls;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Brings a request's certificates into their one spelling. No message repeats a value, since it may be a key. */
final class TlsFields {
    static final String FINGERPRINT = "tls.fingerprint";
    static final String KEY = "tls.clientKey";

    private static final String CA = "tls.ca";
    private static final String CERTIFICATE = "tls.clientCertificate";
    /** Sealed and in Base64, a key must still fit MySQL's TEXT. */
    private static final int LONGEST_KEY = 20_000;

    private static final int LONGEST_CERTIFICATES = 60_000;

    private static final Pattern PEM_BODY = Pattern.compile("-----([A-Za-z0-9+/=\\s]+)-----END");

    private TlsFields() {}

    /** The client's key may still be missing. */
    static Tls read(@Nullable TlsRequest request) {
        if (request == null) {
            return Tls.NONE;
        }
        String ca = Fields.optional(CA, request.ca());
        String fingerprint = Fields.optional(FINGERPRINT, request.fingerprint());
        String certificate = Fields.optional(CERTIFICATE, request.clientCertificate());
        String key = Fields.optional(KEY, request.clientKey());
        if (ca != null && fingerprint != null) {
            throw Problem.invalid(
                    FINGERPRINT,
                    "A pinned certificate needs no authority.",
                    "Give tls.ca or tls.fingerprint, not both.");
        }
        return new Tls(
                ca == null ? null : pem(certificates(CA, ca)),
                fingerprint == null ? null : fingerprint(fingerprint),
                certificate == null ? null : pem(certificates(CERTIFICATE, certificate)),
                key == null ? null : key(key, Fields.required(CERTIFICATE, certificate)));
    }

    /** Also takes the whole line that OpenSSL prints. */
    private static String fingerprint(String given) {
        String digits = given.replaceFirst("(?i)^\\W*sha-?256( fingerprint)?\\s*[=:]", "")
                .replaceAll("[\\s:\\uFEFF]", "");
        if (!digits.matches("\\p{XDigit}{64}")) {
            throw Problem.invalid(
                    FINGERPRINT,
                    "tls.fingerprint is not a SHA-256 fingerprint.",
                    "Give its 64 hexadecimal digits, as openssl x509 -noout -fingerprint -sha256 prints them.");
        }
        return Certificates.printed(HexFormat.of().parseHex(digits));
    }

    private static List<X509Certificate> certificates(String field, String given) {
        try {
            return content(Fields.atMost(field, given, LONGEST_CERTIFICATES)).getCertificates();
        } catch (IllegalStateException | IllegalArgumentException unreadable) {
            throw Problem.invalid(
                    field,
                    field + " holds no certificate that can be read.",
                    "Give the text of the PEM file, from -----BEGIN CERTIFICATE----- on, and not its path.");
        }
    }

    /** Written anew, so that a key in the same file is neither stored in clear nor shown. */
    private static String pem(List<X509Certificate> certificates) {
        StringBuilder pem = new StringBuilder();
        try {
            for (X509Certificate certificate : certificates) {
                pem.append("-----BEGIN CERTIFICATE-----\n")
                        .append(Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded()))
                        .append("\n-----END CERTIFICATE-----\n");
            }
        } catch (CertificateEncodingException impossible) {
            throw new IllegalStateException(impossible);
        }
        return pem.toString();
    }

    private static String key(String given, String certificate) {
        PrivateKey key;
        try {
            key = content(Fields.atMost(KEY, given, LONGEST_KEY)).getPrivateKey();
        } catch (IllegalStateException | IllegalArgumentException unreadable) {
            key = null;
        }
        if (key == null) {
            throw Problem.invalid(
                    KEY,
                    "tls.clientKey holds no private key that can be read.",
                    "Give the text of the PEM file. Decrypt it first, with openssl pkey, if it has a password.");
        }
        if (!belongs(key, certificates(CERTIFICATE, certificate).get(0))) {
            throw Problem.invalid(
                    KEY,
                    "tls.clientKey is not the key of the first certificate in tls.clientCertificate.",
                    "Give the two that belong together: RSA, EC or EdDSA.");
        }
        return Base64.getEncoder().encodeToString(key.getEncoded());
    }

    private static boolean belongs(PrivateKey key, X509Certificate certificate) {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "RSA" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException ofAnotherKind) {
            return false;
        }
    }

    /** A paste may have gained indents, or have had its line breaks turned into spaces. */
    private static PemContent content(String given) {
        return Objects.requireNonNull(PemContent.of(PEM_BODY.matcher(given)
                .replaceAll(body -> "-----\n" + body.group(1).replaceAll("\\s", "") + "\n-----END")));
    }
}

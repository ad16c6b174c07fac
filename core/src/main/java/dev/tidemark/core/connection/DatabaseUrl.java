package dev.tidemark.core.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.core.fault.Refusal;
import java.net.URL;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JDBC URL taken apart. The built-in drivers never see the text that a user gave, only these checked parts. Only an
 * added driver can take its URLs apart, so there the whole URL stands for both address and database.
 *
 * @param address host and port; for PostgreSQL, perhaps several with commas between them
 * @param options those that the driver is given
 */
public record DatabaseUrl(Kind kind, String address, String database, Map<String, String> options) {
    private static final Pattern URL = Pattern.compile(
            "jdbc:(mysql|mariadb|postgresql)://([^/?]*)(?:/([^?]*))?(?:\\?(.*))?", Pattern.CASE_INSENSITIVE);
    private static final Pattern HOST = Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");
    private static final Pattern CREDENTIALS =
            Pattern.compile("//[^?]*@|:\\w+/[^/?]*@|(?:password\\d?|pwd)\\s*=", Pattern.CASE_INSENSITIVE);
    private static final Pattern BUILT_IN = Pattern.compile("(?is)jdbc:(mysql|mariadb|postgresql).*");
    private static final String EXAMPLE =
            "Write it like jdbc:mysql://db:3306/shop, jdbc:mariadb://db/shop or jdbc:postgresql://db:5432/warehouse.";

    /** The protocol that the server speaks. MariaDB's is MySQL's. */
    public enum Kind {
        MYSQL,
        POSTGRESQL,
        /** One that an added driver speaks. */
        OTHER
    }

    /** Throws a {@link Refusal} of the field {@code url}, which never repeats a value from the URL. */
    public static DatabaseUrl parse(String url) {
        refuseCredentials(url);
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            return ofAddedDriver(url.strip());
        }
        Kind kind = parts.group(1).equalsIgnoreCase("postgresql") ? Kind.POSTGRESQL : Kind.MYSQL;
        checkAddress(kind, parts.group(2));
        String database = decode(Objects.toString(parts.group(3), "").replace("+", "%2B"));
        if (database.isBlank()) {
            throw new Refusal("url", "The URL names no database.", EXAMPLE);
        }
        return new DatabaseUrl(
                kind, parts.group(2), database, UrlOptions.of(kind).read(parts.group(4)));
    }

    /** Whether its scheme is that of MySQL, MariaDB or PostgreSQL. */
    public static boolean isBuiltIn(String url) {
        return BUILT_IN.matcher(url.strip()).matches();
    }

    /** Appends an option, given as a name, an equals sign and a value. */
    public static String withOption(String url, String option) {
        return url + (url.endsWith("?") || url.endsWith("&") ? "" : url.contains("?") ? "&" : "?") + option;
    }

    /** The URL as it is, unless it is PostgreSQL's and says nothing of row-level security. */
    public static String acceptingRowSecurity(String url) {
        DatabaseUrl parts = parse(url);
        return parts.kind == Kind.POSTGRESQL && !parts.options.containsKey(PostgresSession.ROW_SECURITY)
                ? withOption(url, PostgresSession.ROW_SECURITY + "=true")
                : url;
    }

    static void refuseCredentials(String url) {
        if (CREDENTIALS.matcher(url).find()) {
            throw new Refusal(
                    "url",
                    "The URL holds an account or a password, and URLs are shown in answers and logs.",
                    "Take it out of the URL and give it in the fields username and password.");
        }
    }

    private static DatabaseUrl ofAddedDriver(String url) {
        if (isBuiltIn(url) || AddedDrivers.accepting(url).isEmpty()) {
            throw new Refusal(
                    "url",
                    "This is not the JDBC URL of a MySQL, MariaDB or PostgreSQL database, or of an added driver.",
                    EXAMPLE + " For another database, put its driver into the folder of drivers and restart Tidemark.");
        }
        return new DatabaseUrl(Kind.OTHER, url, url, Map.of());
    }

    /** Throws a {@link Refusal} if the URL contradicts the certificates. */
    TlsMode tlsMode(Tls tls) {
        return TlsMode.chosen(statedTls(), address, tls, TlsMode.PREFERRED);
    }

    /** What the options mean to their driver; null if they say nothing of how far to insist on TLS. */
    public @Nullable TlsMode statedTls() {
        return kind == Kind.MYSQL ? statedForMySql() : statedForPostgres();
    }

    /** People write useSSL=true to be safe, so that alone does not waive the check. */
    private @Nullable TlsMode statedForMySql() {
        String mode = options.get("sslMode");
        String verify = options.get("verifyServerCertificate");
        if (mode != null) {
            return TlsMode.valueOf(mode);
        }
        if ("false".equals(options.get("useSSL"))) {
            return TlsMode.DISABLED;
        }
        if ("true".equals(verify)) {
            return TlsMode.VERIFY_CA;
        }
        if ("true".equals(options.get("requireSSL"))) {
            return TlsMode.REQUIRED;
        }
        return verify == null ? null : TlsMode.PREFERRED;
    }

    private @Nullable TlsMode statedForPostgres() {
        return switch (options.getOrDefault("sslmode", options.getOrDefault("ssl", ""))) {
            case "disable" -> TlsMode.DISABLED;
            case "allow", "prefer", "false" -> TlsMode.PREFERRED;
            case "require" -> TlsMode.REQUIRED;
            case "verify-ca" -> TlsMode.VERIFY_CA;
            case "verify-full", "true" -> TlsMode.VERIFY_IDENTITY;
            default -> null;
        };
    }

    String forDriver() {
        if (kind == Kind.OTHER) {
            return address;
        }
        return "jdbc:%s://%s/%s"
                .formatted(
                        kind == Kind.MYSQL ? "mysql" : "postgresql",
                        address,
                        URLEncoder.encode(database, UTF_8).replace("+", "%20"));
    }

    private static void checkAddress(Kind kind, String address) {
        String[] hosts = address.split(",", -1);
        for (String host : hosts) {
            if (!isHost(host)) {
                throw new Refusal("url", "The URL's address is not a host with an optional port.", EXAMPLE);
            }
        }
        if (kind == Kind.MYSQL && hosts.length > 1) {
            throw new Refusal(
                    "url",
                    "The URL names several servers, and two connections could then see different rows.",
                    "Name one server, or an address that follows the primary.");
        }
    }

    /** With or without a port. */
    static boolean isHost(String host) {
        Matcher parts = HOST.matcher(host);
        return parts.matches() && (parts.group(1) == null || isPort(Integer.parseInt(parts.group(1))));
    }

    private static boolean isPort(int number) {
        return number > 0 && number <= 0xFFFF;
    }

    static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal("url", "The URL holds a % that starts no escape.", "Write a percent sign as %25.");
        }
    }
}

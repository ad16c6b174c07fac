package dev.tidemark.core.connection;

import static java.util.stream.Collectors.joining;

import dev.tidemark.core.fault.Refusal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The allow-list of one driver's options. Only those that say how to reach the server are passed on. Those that people
 * paste along, and that could change a value or the way Tidemark talks to the server, are dropped. Any other might
 * load a class or touch a local file, and is refused.
 */
record UrlOptions(List<Passed> passed, Set<String> dropped) {
    private static final Map<String, String> BOOLEAN =
            Map.of("true", "true", "false", "false", "yes", "true", "no", "false", "1", "true", "0", "false");

    private static final UrlOptions MYSQL = new UrlOptions(
            List.of(
                    Passed.flag("useSSL"),
                    Passed.flag("requireSSL"),
                    Passed.flag("verifyServerCertificate"),
                    Passed.flag("allowPublicKeyRetrieval"),
                    Passed.flag("useCompression"),
                    // The last four are MariaDB's spellings.
                    Passed.choice(
                            "sslMode",
                            "DISABLED PREFERRED REQUIRED VERIFY_CA VERIFY_IDENTITY",
                            Map.of(
                                    "disable", "DISABLED",
                                    "trust", "REQUIRED",
                                    "verify-ca", "VERIFY_CA",
                                    "verify-full", "VERIFY_IDENTITY")),
                    Passed.list("tlsVersions"),
                    Passed.list("enabledTLSProtocols"),
                    Passed.list("tlsCiphersuites"),
                    Passed.list("enabledSSLCipherSuites")),
            words("""
                    serverTimezone connectionTimeZone forceConnectionTimeZoneToSession preserveInstants timezone
                    useTimezone useLegacyDatetimeCode useJDBCCompliantTimezoneShift noDatetimeStringSync
                    sendFractionalSeconds zeroDateTimeBehavior yearIsDateType treatMysqlDatetimeAsTimestamp
                    useUnicode characterEncoding characterSetResults connectionCollation charset
                    tinyInt1isBit transformedBitIsBoolean jdbcCompliantTruncation blobsAreStrings padCharsWithSpace
                    emptyStringsConvertToZero functionsNeverReturnBlobs useOldAliasMetadataBehavior
                    useCursorFetch defaultFetchSize maxRows useServerPrepStmts cachePrepStmts prepStmtCacheSize
                    prepStmtCacheSqlLimit cacheCallableStmts cacheResultSetMetadata cacheServerConfiguration
                    rewriteBatchedStatements useBulkStmts allowMultiQueries useAffectedRows maxAllowedPacket
                    autoReconnect autoReconnectForPools failOverReadOnly maxReconnects initialTimeout
                    connectTimeout socketTimeout tcpKeepAlive tcpNoDelay interactiveClient netTimeoutForStreamingResults
                    useLocalSessionState useLocalTransactionState elideSetAutoCommits alwaysSendSetIsolation
                    maintainTimeStats useInformationSchema nullCatalogMeansCurrent nullDatabaseMeansCurrent
                    nullNamePatternMatchesAll databaseTerm createDatabaseIfNotExist sessionVariables
                    permitMysqlScheme connectionAttributes
                    """));

    private static final UrlOptions POSTGRESQL = new UrlOptions(
            List.of(
                    Passed.flag("ssl"),
                    Passed.choice("sslmode", "disable allow prefer require verify-ca verify-full", Map.of()),
                    Passed.choice("sslNegotiation", "postgres direct", Map.of()),
                    Passed.choice("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory", Map.of()),
                    Passed.choice("channelBinding", "disable prefer require", Map.of()),
                    Passed.choice("targetServerType", "any primary master preferPrimary", Map.of()),
                    Passed.flag(PostgresSession.ROW_SECURITY),
                    Passed.list(PostgresSession.SCHEMA)),
            words("""
                    ApplicationName application_name connectTimeout loginTimeout socketTimeout tcpKeepAlive
                    reWriteBatchedInserts prepareThreshold preparedStatementCacheQueries preferQueryMode
                    defaultRowFetchSize binaryTransfer stringtype autosave assumeMinServerVersion
                    charSet characterEncoding useUnicode serverTimezone TimeZone
                    """));

    /** @param reading gives the driver's spelling of a value, or null for one that is not allowed */
    record Passed(String name, String expected, Function<String, @Nullable String> reading) {
        static Passed flag(String name) {
            return new Passed(name, "true or false", value -> BOOLEAN.get(lower(value)));
        }

        static Passed choice(String name, String choices, Map<String, String> aliases) {
            Map<String, String> spellings = new HashMap<>(aliases);
            Arrays.stream(choices.split(" ")).forEach(choice -> spellings.put(lower(choice), choice));
            return new Passed(name, "one of " + choices.replace(" ", ", "), value -> spellings.get(lower(value)));
        }

        static Passed list(String name) {
            return new Passed(
                    name,
                    "names with commas between them",
                    value -> value.matches("[\\p{L}\\w.,$\" -]+") ? value : null);
        }
    }

    static UrlOptions of(DatabaseUrl.Kind kind) {
        return kind == DatabaseUrl.Kind.MYSQL ? MYSQL : POSTGRESQL;
    }

    /** The options that take effect, from what follows a URL's question mark. */
    Map<String, String> read(@Nullable String query) {
        Map<String, String> options = new HashMap<>();
        for (String option : Objects.toString(query, "").split("&(?:amp;)?", -1)) {
            if (!option.isBlank()) {
                String[] pair = option.split("=", 2);
                accept(
                        pair[0].strip(),
                        pair.length == 1 ? "true" : DatabaseUrl.decode(pair[1]).strip(),
                        options);
            }
        }
        return Map.copyOf(options);
    }

    private void accept(String name, String value, Map<String, String> accepted) {
        if (dropped.contains(lower(name))) {
            return;
        }
        Passed option = passed.stream()
                .filter(candidate -> candidate.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> notAllowed(name));
        String spelled = option.reading().apply(value);
        if (spelled == null) {
            throw new Refusal(
                    "url",
                    "The URL's option %s has a value that is not allowed.".formatted(option.name()),
                    "Give it %s.".formatted(option.expected()));
        }
        String earlier = accepted.put(option.name(), spelled);
        if (earlier != null && !earlier.equals(spelled)) {
            throw new Refusal(
                    "url", "The URL gives the option %s two values.".formatted(option.name()), "Remove one of them.");
        }
    }

    private Refusal notAllowed(String name) {
        if (name.equalsIgnoreCase("user")) {
            return new Refusal("url", "The URL holds the option user.", "Give the account in the field username.");
        }
        return new Refusal(
                "url",
                name.matches("[\\w.-]{1,64}")
                        ? "The URL's option %s is not allowed.".formatted(name)
                        : "The URL's options are not name=value pairs with & between them.",
                "Remove it. The options that take effect are %s."
                        .formatted(passed.stream().map(Passed::name).collect(joining(", "))));
    }

    private static Set<String> words(String text) {
        return Set.of(lower(text).strip().split("\\s+"));
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}

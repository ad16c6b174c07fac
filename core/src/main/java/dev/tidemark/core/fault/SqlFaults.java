package dev.tidemark.core.fault;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/** Tells from a database's error what went wrong and whether it will pass. An unknown error counts as passing. */
public final class SqlFaults {
    /** A fault's code is {@code SOURCE_} or {@code TARGET_} and one of these names. */
    private enum Cause {
        LOGIN_REFUSED(
                true,
                "refused the login",
                "Check the connection's username and password, and that the account may connect from this host."
                        + " The server may also require TLS.",
                Set.of(1045, 1130, 1251, 1524, 1698, 1820, 1862, 3118, 3159, 4151),
                "28"),
        TLS_REFUSED(
                true,
                "did not agree on TLS",
                "Turn TLS on there, and check the connection's client certificate if it asks for one. To send the"
                        + " password and the rows unencrypted, add sslMode=DISABLED to the URL, or sslmode=disable for"
                        + " PostgreSQL.",
                Set.of(),
                ""),
        DATABASE_MISSING(true, "has no such database", "Check the database in the URL.", Set.of(1049), "3D"),
        ROW_SECURITY(
                true,
                "would hide rows from the account",
                "Use the table's owner, or an account with BYPASSRLS. If a source's policies leave just the rows that"
                        + " you want, add acceptRowSecurity=true to its URL: the others then count as deleted.",
                Set.of(),
                ""),
        PRIVILEGE_MISSING(
                true,
                "denied access",
                "Check the name, and grant the account SELECT on a source, or CREATE, SELECT, INSERT and UPDATE on a"
                        + " target.",
                Set.of(1044, 1142, 1143, 1227, 1370),
                "42501"),
        TABLE_MISSING(
                true,
                "lacks the table",
                "Bring the table back and resume. To fill a target table anew, set its offset to earliest.",
                Set.of(1146),
                "42P01|3F000"),
        COLUMN_MISSING(
                true, "lacks a column", "Bring the column back, or register the sync anew.", Set.of(1054), "42703"),
        VALUE_NOT_CARRIED(
                true,
                "holds a value that the type in target.columnTypes would lose",
                "Mend the value in the source, or take the column out of target.columnTypes.",
                Set.of(),
                ""),
        VIEW_INVALID(true, "cannot read the view", "Mend the view or its definer.", Set.of(1356, 1449), ""),
        VALUE_TOO_LARGE(
                true,
                "cannot pass a row of this size",
                "Raise max_allowed_packet or sort_buffer_size on the server, as the message says.",
                Set.of(1038, 1153, 1301),
                ""),
        READ_ONLY(
                false,
                "is read-only",
                "Point the connection at the primary, or wait for the failover to end.",
                Set.of(1290, 1792, 1836),
                "25006"),
        BUSY(
                false,
                "is locked or out of resources",
                "Look for long transactions, locks, a full disk or too many connections there.",
                Set.of(1021, 1040, 1114, 1203, 1205, 1213, 1226, 1317, 1412, 1461, 1969, 3024),
                "40|53|55P03|57014"),
        UNREACHABLE(
                false,
                "cannot be reached",
                "Check that the server is up, and the URL's host, port and TLS options.",
                Set.of(1053, 1927, 4031),
                "08|57P"),
        STATEMENT_REFUSED(
                true, "refused a statement", "Mend what the server's message names.", Set.of(), "42|22|23|0A|54"),
        ERROR(false, "reported an error", "See the server's log if it does not pass.", Set.of(), "");

        private final boolean lasting;
        private final String what;
        private final String mend;

        @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
        private final Set<Integer> mysqlCodes;

        private final String statePrefixes;

        Cause(boolean lasting, String what, String mend, Set<Integer> mysqlCodes, String statePrefixes) {
            this.lasting = lasting;
            this.what = what;
            this.mend = mend;
            this.mysqlCodes = mysqlCodes;
            this.statePrefixes = statePrefixes;
        }

        /** MySQL's own codes come first, as it files much under the states 42000 and HY000. */
        static Cause of(SQLException error) {
            String state = Objects.toString(error.getSQLState(), "");
            if (error instanceof com.mysql.cj.jdbc.exceptions.PacketTooBigException) {
                return VALUE_TOO_LARGE;
            }
            // PostgreSQL's driver itself refuses to log in without a password, and files that under connections.
            if (state.equals("08004") && firstLine(error).contains("password")) {
                return LOGIN_REFUSED;
            }
            // So does PgBouncer.
            if (state.equals("08P01") && firstLine(error).contains("authentication failed")) {
                return LOGIN_REFUSED;
            }
            if (error.getErrorCode() == OUT_OF_RANGE && firstLine(error).matches(".*'exp\\(\\(?1000 \\*.*")) {
                return VALUE_NOT_CARRIED;
            }
            if (isAboutRowSecurity(error)) {
                return ROW_SECURITY;
            }
            if (isAboutTls(error)) {
                return TLS_REFUSED;
            }
            // Connector/J files a connection that breaks in the middle of a streamed result under its general state.
            if (state.equals("S1000") && rootOf(error) instanceof IOException) {
                return UNREACHABLE;
            }
            return first(cause -> cause.mysqlCodes.contains(error.getErrorCode()))
                    .or(() -> first(cause ->
                            !cause.statePrefixes.isEmpty() && state.matches("(" + cause.statePrefixes + ").*")))
                    .orElse(ERROR);
        }

        /** Its state is that of any denial, and its message may be in any language. */
        private static boolean isAboutRowSecurity(SQLException error) {
            return error instanceof PSQLException postgres
                    && postgres.getServerErrorMessage() != null
                    && "check_enable_rls"
                            .equals(postgres.getServerErrorMessage().getRoutine());
        }

        /** A handshake that the network cut has that failure for its root, and may pass. */
        private static boolean isAboutTls(SQLException error) {
            Throwable root = rootOf(error);
            return root instanceof SSLHandshakeException
                    || root instanceof GeneralSecurityException
                    || NO_TLS.matcher(firstLine(error)).matches();
        }

        private static Optional<Cause> first(Predicate<Cause> test) {
            return Arrays.stream(values()).filter(test).findFirst();
        }
    }

    private static final int VIEW_NOT_EXPLAINED = 1345;
    private static final int OUT_OF_RANGE = 1690;
    /** Each driver's own words for a server that offers no TLS. */
    private static final Pattern NO_TLS =
            Pattern.compile("SSL Connection required.*|The server does not support SSL.*");

    private SqlFaults() {}

    public static Fault ofSource(SQLException error) {
        return of("source", error);
    }

    /** Whether no table of that source can be read. */
    public static boolean isOfWholeSource(Fault fault) {
        return fault.code().matches("SOURCE_(UNREACHABLE|LOGIN_REFUSED|TLS_REFUSED|CERTIFICATE_UNTRUSTED)");
    }

    public static boolean isOfAbsentTable(Fault fault) {
        return fault.code().matches("SOURCE_(TABLE|DATABASE)_MISSING");
    }

    /** Whether the target's other tables can still be written and read. */
    public static boolean isOfOneTarget(Fault fault) {
        return fault.code()
                .matches(
                        "TARGET_(TABLE_MISSING|COLUMN_MISSING|TABLE_LOCKED|UNFIT|PRIVILEGE_MISSING|ROW_SECURITY|REJECTED_ROW|VALUE_TOO_LARGE|STATEMENT_REFUSED)");
    }

    public static Fault ofTarget(SQLException error) {
        return of("target", error);
    }

    /** Whether the server was away or busy, and so has said nothing about the statement. */
    public static boolean isOutage(SQLException error) {
        Cause cause = Cause.of(error);
        return cause == Cause.UNREACHABLE || cause == Cause.BUSY;
    }

    /** Whether the connection is gone. PostgreSQL's driver says so by the state alone. */
    public static boolean isDisconnection(SQLException error) {
        return error instanceof SQLRecoverableException || Cause.of(error) == Cause.UNREACHABLE;
    }

    /** Whether a statement ran out of the time that it was given. */
    public static boolean isTimeout(SQLException error) {
        return error instanceof SQLTimeoutException || "57014".equals(error.getSQLState());
    }

    /** EXPLAIN of a statement that reads a view takes privileges beyond SELECT. */
    public static boolean isExplainRefused(@Nullable Throwable error) {
        return error instanceof SQLException refusal
                && (refusal.getErrorCode() == VIEW_NOT_EXPLAINED || Cause.of(refusal) == Cause.PRIVILEGE_MISSING);
    }

    /** The error's first line. PostgreSQL's later lines may quote whole rows. */
    public static String summary(SQLException error) {
        String line = firstLine(error).replaceFirst("^(ERROR|FATAL): ", "");
        Throwable root = rootOf(error);
        return root instanceof IOException && !line.contains(firstLine(root))
                ? line + " (" + firstLine(root) + ")"
                : line;
    }

    private static Fault of(String side, SQLException error) {
        return UntrustedCertificate.faultOf(side, error).orElseGet(() -> byCause(side, error));
    }

    private static Fault byCause(String side, SQLException error) {
        Cause cause = Cause.of(error);
        String summary = summary(error);
        String sentence = summary.endsWith(".") ? summary : summary + ".";
        boolean mayQuoteValues = cause == Cause.STATEMENT_REFUSED || cause == Cause.ERROR;
        return new Fault(
                side.toUpperCase(Locale.ROOT) + "_" + cause,
                "The %s %s: %s".formatted(side, cause.what, mayQuoteValues ? RowValues.marked(sentence) : sentence),
                summary.contains("Public Key Retrieval")
                        ? "Let the connection use TLS, or add allowPublicKeyRetrieval=true to its URL."
                        : cause.mend,
                cause.lasting);
    }

    private static Throwable rootOf(Throwable error) {
        Throwable root = error;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root;
    }

    private static String firstLine(Throwable error) {
        return Objects.toString(error.getMessage(), "")
                .strip()
                .lines()
                .findFirst()
                .orElse(error.getClass().getSimpleName());
    }
}

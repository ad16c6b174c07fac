package dev.tidemark.core.source;

import dev.tidemark.core.connection.MySqlSession;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts a source's session into the time zone that a statement is to be computed in. Tables share connections, so the
 * zone travels with each statement, as a comment before its relation. Without one, the zone is UTC.
 */
final class SessionZone {
    static final String NAME = "[\\w+:/<>,.-]+";

    /** Longer than a table's or a column's name can be, so that none can pass for it. */
    private static final String OPENING = "/* computed as the applications of this server read it, in the time zone ";

    private static final Pattern COMMENT = Pattern.compile(Pattern.quote(OPENING) + "(" + NAME + ") \\*/");

    private @Nullable Connection session;
    private @Nullable String current;

    static String comment(@Nullable String zone) {
        return zone == null ? "" : OPENING + zone + " */ ";
    }

    /** PostgreSQL keeps the zone until the transaction ends, and MySQL until this is called for another. */
    void enter(Connection connection, String sql) throws SQLException {
        Matcher comment = COMMENT.matcher(sql);
        String zone = comment.find() ? comment.group(1) : null;
        if (!(connection instanceof com.mysql.cj.jdbc.JdbcConnection)) {
            if (zone != null) {
                execute(connection, "SET LOCAL TimeZone = '" + zone + "'");
            }
        } else if (!Objects.equals(zone, connection.equals(session) ? current : null)) {
            execute(connection, MySqlSession.inZone(zone));
            session = connection;
            current = zone;
        }
    }

    void leave(Connection connection) throws SQLException {
        enter(connection, "");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}

package dev.tidemark.core.source;

import dev.tidemark.core.dialect.Dialects;
import dev.tidemark.core.dialect.ExactRows;
import dev.tidemark.core.dialect.SourceDialect;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.SqlFaults;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** Lets the source judge a statement that a definition leads to. */
public final class Trial {
    static final int SECONDS = 3;

    private Trial() {}

    /** Empty if the server has taken the statement, but is still searching when the time is up. */
    public static <T> Optional<T> query(Connection connection, String sql, int seconds, SourceLink.Reading<T> reading)
            throws SQLException {
        SourceDialect dialect = Dialects.of(connection).orElse(null);
        Optional<T> value = Optional.empty();
        SessionZone zone = new SessionZone();
        zone.enter(connection, sql);
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(seconds);
            ResultSet rows = statement.executeQuery(sql);
            value = Optional.of(reading.read(dialect == null ? rows : ExactRows.of(rows, dialect)));
        } catch (SQLException failure) {
            if (!SqlFaults.isTimeout(failure)) {
                throw failure;
            }
        } finally {
            if (!connection.isClosed()) {
                zone.leave(connection);
            }
        }
        if (dialect != null) {
            connection.rollback();
        }
        return value;
    }

    static void run(Connection connection, String sql, String field, String mend) throws SQLException {
        try {
            query(connection, sql, SECONDS, ResultSet::next);
        } catch (SQLException failure) {
            throw refusal(failure, field, mend);
        }
    }

    /** Throws the failure itself if it is no verdict on the statement. */
    static Refusal refusal(SQLException failure, String field, String mend) throws SQLException {
        if (SqlFaults.isOutage(failure)) {
            throw failure;
        }
        String summary = SqlFaults.summary(failure).replaceFirst("\\.?$", ".");
        return new Refusal(field, "The source refuses %s: %s".formatted(field, summary), mend);
    }
}

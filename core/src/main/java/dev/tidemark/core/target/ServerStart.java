package dev.tidemark.core.target;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** One start of one server. A commit that an earlier one acknowledged may not have reached this one. */
record ServerStart(String identity) {
    // UUID_SHORT begins with the second of the start, and needs neither a privilege nor performance_schema.
    private static final String MYSQL =
            "SELECT CONCAT_WS(' ', /*!50700 @@server_uuid, */ @@hostname, @@port, @@server_id, UUID_SHORT() >> 24)";
    private static final String POSTGRES = "SELECT extract(epoch FROM pg_postmaster_start_time())";

    static ServerStart of(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        connection instanceof com.mysql.cj.jdbc.JdbcConnection ? MYSQL : POSTGRES)) {
            row.next();
            return new ServerStart(row.getString(1));
        }
    }
}

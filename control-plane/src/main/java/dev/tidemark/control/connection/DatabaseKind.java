package dev.tidemark.control.connection;

import dev.tidemark.core.connection.Connections;
import dev.tidemark.core.connection.DatabaseUrl;
import dev.tidemark.core.connection.Endpoint;
import dev.tidemark.core.connection.Medium;
import dev.tidemark.core.discovery.SchemaDiscovery;
import dev.tidemark.core.fault.Fault;
import dev.tidemark.core.fault.Refusal;
import dev.tidemark.core.fault.SqlFaults;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Connections through JDBC. */
@Component
class DatabaseKind implements ConnectionKind {
    @Override
    public Medium medium() {
        return Medium.DATABASE;
    }

    @Override
    public String address(String url) {
        return DatabaseUrl.parse(url).address();
    }

    @Override
    public String place(String url) {
        DatabaseUrl parts = DatabaseUrl.parse(url);
        return parts.kind() + " " + parts.database();
    }

    @Override
    public ConnectionCheck check(Endpoint endpoint) {

        long start = System.nanoTime();
        try (Connection connection = Connections.openSource(endpoint)) {
            DatabaseMetaData server = connection.getMetaData();
            return new ConnectionCheck(
                    server.getDatabaseProductName(),
                    server.getDatabaseProductVersion(),
                    Duration.ofNanos(System.nanoTime() - start).toMillis());
        } catch (SQLException failure) {
            Fault fault = SqlFaults.ofSource(failure);
            throw new Refusal(
                    ConnectionKind.fieldOf(fault),
                    fault.message().replaceFirst("^The source", "The server"),
                    fault.mend());
        }
    }

    @Override
    public List<SourceTable> tables(Endpoint endpoint) {
        // No row is read, and a table that is left out here could not say why a sync of it is refused.
        Endpoint lenient = new Endpoint(
                DatabaseUrl.acceptingRowSecurity(endpoint.url()),
                endpoint.username(),
                endpoint.password(),
                endpoint.tls());
        return SourceSession.run("name", lenient, SchemaDiscovery::tables).stream()
                .map(SourceTable::of)
                .toList();
    }
}

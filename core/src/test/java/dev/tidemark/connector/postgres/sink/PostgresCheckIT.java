package dev.tidemark.connector.postgres.sink;

import static dev.tidemark.testkit.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.core.model.batch.RowBatch.Kind;
import dev.tidemark.core.sink.Transfer;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PostgresCheckIT {
    @Test
    void aTableThatAJobCreatesDuringTheCheckIsNotRefused() throws SQLException {
        int moment = 0;
        while (checkCreatingAt(moment)) {
            moment++;
        }
        assertThat(moment).as("moments tried").isGreaterThan(2);
    }

    /** Creates the table just before the check's statement of this number. False if the check has fewer. */
    private static boolean checkCreatingAt(int moment) throws SQLException {
        Transfer transfer = Transfer.into(POSTGRES, "id INT PRIMARY KEY");
        var statements = new AtomicInteger();
        try (Connection real = transfer.target().connect(transfer.target().writer())) {
            var overtaken = (Connection) Proxy.newProxyInstance(
                    Connection.class.getClassLoader(), new Class<?>[] {Connection.class}, (self, method, arguments) -> {
                        if (method.getName().equals("prepareStatement") && statements.getAndIncrement() == moment) {
                            try (var writer = transfer.writer()) {
                                writer.write(transfer.onSource("INSERT INTO $t VALUES (1)")
                                        .read(Kind.LOAD));
                            }
                        }
                        return method.invoke(real, arguments);
                    });
            assertThat(PostgresCheck.of(overtaken, transfer.plan(), false).targetTypes())
                    .containsOnlyKeys("id");
        }
        return statements.get() > moment;
    }
}

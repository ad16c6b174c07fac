package dev.tidemark.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.testkit.Ports;
import dev.tidemark.testkit.Tables;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DemoIT {
    @Test
    @Timeout(600)
    void syncsTheShopAndSaysWhereToLook() throws InterruptedException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        int port = Ports.free();
        Demo demo = new Demo(new PrintStream(printed, true, StandardCharsets.UTF_8), 3000, port);

        demo.showCatchingUp();
        demo.showDeleteArriving();
        demo.showAddresses();
        demo.shop.close();

        Tables.awaitEqual(demo.source, demo.target, "orders");
        assertThat(Long.parseLong(demo.target.value("SELECT count(*) FROM orders")))
                .isGreaterThan(3000);
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .contains(
                        "TAILING",
                        "rows behind",
                        "The order left PostgreSQL",
                        "/#/?code=",
                        "admin.token",
                        "http://127.0.0.1:" + port + "/swagger-ui.html");
    }
}

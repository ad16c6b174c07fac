package dev.tidemark.control.cli;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The databases of {@code examples/company}, and its file with their addresses. */
record Company(Database shop, Database dw, String file) {
    private static final Path EXAMPLE = Path.of("../examples/company");

    static Company open() throws IOException {
        Database shop = Servers.mysql().newDatabase();
        Database dw = Servers.postgres().newDatabase();
        shop.execute(Files.readString(EXAMPLE.resolve("shop.sql")));
        return new Company(
                shop,
                dw,
                Files.readString(EXAMPLE.resolve("tidemark.yaml"))
                        .replace("jdbc:mysql://db/shop", shop.url())
                        .replace("jdbc:postgresql://dw/dw", dw.url())
                        .replace(
                                "username: reader", "username: " + shop.reader().username())
                        .replace("username: writer", "username: " + dw.writer().username()));
    }

    Map<String, String> variables() {
        return new HashMap<>(Map.of(
                "SHOP_PASSWORD",
                shop.reader().password(),
                "DW_PASSWORD",
                dw.writer().password()));
    }
}

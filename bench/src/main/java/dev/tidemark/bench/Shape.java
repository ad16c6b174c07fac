package dev.tidemark.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tidemark.testkit.Database;
import dev.tidemark.testkit.Server;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.stream.IntStream;

/** The table {@code orders}, as {@code orders.sql} makes it or with one thing changed. */
enum Shape {
    ORDERS(""),
    ONE_STAMP("UPDATE orders SET updated_at = '2025-01-01'"),
    NO_INDEX("ALTER TABLE orders DROP KEY updated_at"),
    WIDE("ALTER TABLE orders " + moreColumns(88)),
    BLOBS("ALTER TABLE orders ADD photo MEDIUMBLOB;" + " UPDATE orders SET photo = CONCAT("
            + "RANDOM_BYTES(1000), ".repeat(100) + "''), updated_at = updated_at"),
    TEXT_KEY("ALTER TABLE orders MODIFY id BIGINT UNSIGNED NOT NULL, DROP PRIMARY KEY, ADD PRIMARY KEY (order_no)"),
    SKEWED_IDS("""
            RENAME TABLE orders TO dense; CREATE TABLE orders LIKE dense;
            INSERT INTO orders SELECT id + GREATEST(CAST(id AS SIGNED) - @rows * 9 DIV 10, 0) * 1000000007, customer_id,
                order_no, status, quantity, amount, weight, city, note, ship_date, created_at, updated_at FROM dense;
            DROP TABLE dense""");

    private final String change;

    Shape(String change) {
        this.change = change;
    }

    Database fill(Server mysql, int rows) throws IOException {
        Report.progress("Filling the source");
        Database source = mysql.newDatabase();
        try (InputStream script = Objects.requireNonNull(Shape.class.getResourceAsStream("/orders.sql"))) {
            source.execute(
                    "SET sql_log_bin = 0, @rows = " + rows,
                    new String(script.readAllBytes(), UTF_8) + change,
                    "ANALYZE TABLE orders");
        }
        // Otherwise the first run would share the machine with the writing out of these rows.
        source.execute("FLUSH TABLES orders FOR EXPORT", "UNLOCK TABLES");
        return source;
    }

    private static String moreColumns(int count) {
        String[] kinds = {
            "INT DEFAULT (customer_id)",
            "VARCHAR(40) DEFAULT (city)",
            "DECIMAL(12,2) DEFAULT (amount)",
            "DATETIME DEFAULT (created_at)"
        };
        return IntStream.range(0, count)
                .mapToObj(at -> "ADD c" + at + " " + kinds[at % kinds.length])
                .collect(joining(", "));
    }
}

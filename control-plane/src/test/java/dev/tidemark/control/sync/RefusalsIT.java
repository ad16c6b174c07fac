package dev.tidemark.control.sync;

import static dev.tidemark.control.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.control.Shop;
import dev.tidemark.testkit.Account;
import dev.tidemark.testkit.Reply;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake is refused by its field's name, by registration and preview alike, and leaves nothing behind. */
class RefusalsIT {
    private static Shop shop;

    @BeforeAll
    static void createTables() {
        shop = Shop.open();
        shop.source()
                .execute(
                        "CREATE TABLE heap (a INT)",
                        "CREATE TABLE codes (code CHAR(3) PRIMARY KEY)",
                        "CREATE VIEW twice AS SELECT a.id FROM orders a, orders b",
                        "CREATE VIEW broken AS SELECT a FROM heap",
                        "ALTER TABLE heap RENAME COLUMN a TO b");
        shop.target().execute("""
                CREATE SCHEMA old;
                GRANT ALL ON SCHEMA old TO PUBLIC;
                CREATE TABLE old.orders (id numeric(20) PRIMARY KEY, updated_at timestamp);
                GRANT ALL ON old.orders TO PUBLIC""");
    }

    @AfterEach
    void nothingIsLeft() {
        List<String> left = shop.syncs();
        shop.close();
        assertThat(left).isEmpty();
        assertThat(shop.target().query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {name: 'a b'}                                          | 400 | name                | letters
            {name: '..'}                                           | 400 | name                | dots
            {source: null}                                         | 400 | source              | missing
            {source: 'orders'}                                     | 400 | source              | object
            {source: {table: ' '}}                                 | 400 | source.table        | missing
            {pollIntervall: '1s'}                                  | 400 | pollIntervall       | 'pollInterval'
            {source: {offset_column: 'id'}}                        | 400 | source.offset_column | 'offsetColumn'
            {pollInterval: 5}                                      | 400 | pollInterval        | unit
            {settleTime: '2d'}                                     | 400 | settleTime          | 100ms to 1d
            {failAfter: '0s'}                                      | 400 | failAfter           | 1s to 30d
            {parallelism: 0}                                       | 400 | parallelism         | 1 to 32
            {parallelism: 1.5}                                     | 400 | parallelism         | whole number
            {splitRows: 99999999999}                               | 400 | splitRows           | whole number
            {batchRows: 1000001}                                   | 400 | batchRows           | 1 to 1000000
            {strictValues: 'maybe'}                                | 400 | strictValues        | true or false
            {deletes: 'remove'}                                    | 400 | deletes             | mark
            {deletes: 'delete', source: {mode: 'once'}}            | 422 | deletes             | once
            {deletes: 'mark', source: {table: 'heap'}}             | 422 | deletes             | key
            {deletes: 'mark', target: {deletedAtColumn: 'Note'}}   | 422 | target.deletedAtColumn | Note
            {repairEvery: 'hourly'}                                | 400 | repairEvery         | unit
            {sourceBudget: '0.1'}                                  | 400 | sourceBudget        | percentage
            {compareEvery: '0s'}                                   | 400 | compareEvery        | 1s to 366d
            {source: {mode: 'compare', startFrom: 'latest'}}       | 400 | source.startFrom    | compare
            {source: {where: ' '}}                                 | 400 | source.where        | empty
            {source: {where: 'id > 1; DROP TABLE heap'}}           | 422 | source.where        | one statement
            {source: {where: 'id > 1 ORDER BY id'}}                | 422 | source.where        | syntax
            {source: {where: 'colour = 1'}}                        | 422 | source.where        | colour
            {source: {where: 'id = (SELECT 1 UNION SELECT 2)'}}    | 422 | source.where        | more than 1 row
            {source: {query: 'SELECT 1'}}                          | 400 | source.query        | source.table
            {source: {table: null, query: 'SELECT 1'}}             | 400 | source.key          | no key
            {source: {table: null, query: 'SELECT 1', key: 'id'}}  | 400 | source.offsetColumn | compare
            {source: {columns: []}}                                | 400 | source.columns      | empty
            {source: {columns: ['id', 'updatd_at']}}               | 422 | source.columns      | 'updated_at'
            {source: {columns: ['updated_at']}}                    | 422 | source.columns      | leaves out id
            {target: {syncedAtColumn: 'ID'}}                       | 422 | target.syncedAtColumn | another column
            {target: {topic: 'orders'}}                            | 422 | target.topic        | does not apply
            {source: {timeZone: 'CST'}}                            | 400 | source.timeZone     | America/Chicago
            {source: {offsetUnit: 'days'}}                         | 400 | source.offsetUnit   | milliseconds
            {source: {key: []}}                                    | 400 | source.key          | empty
            {source: {mode: 'once', startFrom: 'latest'}}          | 400 | source.startFrom    | once
            {target: {table: '{schema}_x'}}                        | 400 | target.table        | {database}
            {source: {connection: 'nowhere'}}                      | 422 | source.connection   | nowhere
            {target: {connection: 'nowhere'}}                      | 422 | target.connection   | nowhere
            {source: {table: 'order'}}                             | 422 | source.table        | 'orders'
            {source: {table: 'order_'}}                            | 422 | source.table        | 'orders'
            {source: {table: 'orders`; DROP TABLE heap'}}          | 422 | source.table        | no table
            {source: {table: 'orders😀'}}                          | 422 | source.table        | no table
            {source: {table: 'broken'}}                            | 422 | source.table        | view
            {source: {table: 'heap', mode: 'incremental'}}         | 422 | source.key          | primary key
            {source: {table: 'twice', mode: 'incremental'}}        | 422 | source.key          | view
            {source: {table: 'twice', key: 'id'}}                  | 422 | source.key          | share the key
            {source: {key: ['note']}}                              | 422 | source.key          | NULL
            {source: {table: 'codes', mode: 'incremental'}}        | 422 | source.offsetColumn | compare
            {source: {offsetColumn: 'updated'}}                    | 422 | source.offsetColumn | 'updated_at'
            {source: {offsetColumn: 'note'}}                       | 422 | source.offsetColumn | varchar(40)
            {source: {offsetUnit: 'seconds'}}                      | 422 | source.offsetUnit   | updated_at
            {source: {offsetColumn: 'id', timeZone: 'UTC'}}        | 422 | source.timeZone     | DATETIME
            {source: {startFrom: 'yesterday'}}                     | 422 | source.startFrom    | yesterday
            {source: {offsetColumn: 'id', startFrom: '1 OR 1'}}    | 422 | source.startFrom    | 1 OR 1
            {target: {schema: 'old'}}                              | 422 | target.table        | note
            """)
    void aMistakeIsNamed(String fields, int status, String field, String word) {
        assertRefused(fields, status, field, word);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DELETE FROM orders                                  | source.query | not a SELECT
            SELECT id FROM orders; DROP TABLE heap              | source.query | one statement
            SELECT id FROM orders FOR UPDATE                    | source.query | lock
            SELECT id FROM nowhere                              | source.query | nowhere
            SELECT * FROM orders a JOIN orders b ON a.id = b.id | source.query | Duplicate column
            SELECT note FROM orders                             | source.key   | no column
            SELECT a.id FROM orders a, orders b                 | source.key   | share the key
            """)
    void aMistakeInAQueryIsNamed(String query, String field, String word) {
        assertRefused(
                "{source: {table: null, query: '%s', key: 'id', offsetColumn: 'id'}}".formatted(query),
                422,
                field,
                word);
    }

    @Test
    void aQueryCannotWriteWhateverTheAccountMay() {
        shop.source()
                .execute(
                        "CREATE FUNCTION wipe() RETURNS INT DETERMINISTIC BEGIN DELETE FROM heap; RETURN 1; END",
                        "INSERT INTO heap VALUES (1)");
        String writer = shop.api().addTarget(shop.source());

        assertRefused(
                "{source: {connection: '%s', table: null, query: 'SELECT id, wipe() AS n FROM orders', key: 'id', offsetColumn: 'id'}}"
                        .formatted(writer),
                422,
                "source.query",
                "READ ONLY");
        assertThat(shop.source().value("SELECT COUNT(*) FROM heap")).isEqualTo("1");
    }

    @Test
    void aNameThatTheTargetWouldCut() {
        assertRefused("{target: {table: '%s'}}".formatted("x".repeat(64)), 422, "target.table", "63");
    }

    @Test
    void aTargetAccountThatCannotCreate() {
        String reader = shop.api().addSource(shop.target());

        assertRefused("{target: {connection: '%s'}}".formatted(reader), 422, "target.connection", "CREATE");
    }

    @Test
    void aSourceAccountThatLacksAColumn() {
        Account partial = new Account(shop.source().name() + "_partial", "partial-password");
        shop.source()
                .execute(
                        "CREATE USER %s IDENTIFIED BY '%s'".formatted(partial.username(), partial.password()),
                        "GRANT SELECT (id, updated_at) ON orders TO " + partial.username());
        String connection = shop.api().addConnection(partial.username(), shop.source(), partial);

        assertRefused("{source: {connection: '%s'}}".formatted(connection), 422, "source.table", "SELECT");
    }

    @Test
    void aLockedSourceTable() throws SQLException {
        try (Connection holder = shop.source().connect();
                Statement statement = holder.createStatement()) {
            statement.execute("LOCK TABLES orders WRITE");

            assertProblem(shop.tryRegister("{}"), 422, "source.table", "locked");
        }
    }

    private static void assertRefused(String fields, int status, String field, String word) {
        Reply reply = shop.tryRegister(fields);
        assertProblem(reply, status, field, word);
        assertProblem(shop.api().send("POST", "/syncs/preview", shop.definition(fields)), status, field, word);
    }
}

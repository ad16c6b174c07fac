package dev.tidemark.core.sink;

import static dev.tidemark.testkit.Engine.MYSQL;
import static dev.tidemark.testkit.Engine.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.core.model.fault.Refusal;
import dev.tidemark.testkit.Engine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExistingTableIT {
    private static final String SOURCE = "code VARCHAR(9) COLLATE utf8mb4_bin PRIMARY KEY, amount INT";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRES | INT UNSIGNED   | integer
            POSTGRES | BIGINT UNSIGNED| bigint
            POSTGRES | TINYINT(1)     | boolean
            POSTGRES | BIGINT         | double precision
            POSTGRES | DECIMAL(10,3)  | numeric(12,2)
            POSTGRES | DECIMAL(10,3)  | numeric(10,4)
            POSTGRES | DOUBLE         | real
            POSTGRES | DATETIME(6)    | timestamp(3)
            POSTGRES | DATETIME       | timestamptz
            POSTGRES | DATETIME       | date
            POSTGRES | TIME           | time
            POSTGRES | TIME           | interval hour
            POSTGRES | VARCHAR(10)    | varchar(9)
            POSTGRES | VARCHAR(10)    | char(10)
            POSTGRES | INT            | integer[]
            POSTGRES | BLOB           | text
            MYSQL    | INT            | INT UNSIGNED
            MYSQL    | INT UNSIGNED   | INT
            MYSQL    | DECIMAL(10,3)  | DECIMAL(12,2)
            MYSQL    | DOUBLE         | FLOAT
            MYSQL    | DOUBLE         | DOUBLE(10,2)
            MYSQL    | DATETIME(6)    | DATETIME
            MYSQL    | DATETIME       | TIMESTAMP NULL
            MYSQL    | VARCHAR(10)    | VARCHAR(9)
            MYSQL    | VARCHAR(10)    | CHAR(10)
            MYSQL    | VARCHAR(10)    | VARCHAR(10) CHARACTER SET utf8mb3
            MYSQL    | VARCHAR(100)   | TINYTEXT
            MYSQL    | MEDIUMTEXT     | TEXT
            MYSQL    | VARBINARY(4)   | BINARY(4)
            MYSQL    | ENUM('a','b')  | ENUM('a')
            MYSQL    | SET('a','b')   | SET('b','a')
            MYSQL    | ENUM('é')      | ENUM('é') CHARACTER SET binary
            """)
    void narrowerTypeIsRefusedByName(Engine engine, String source, String target) {
        Transfer transfer = Transfer.into(engine, "id INT PRIMARY KEY, thing " + source)
                .onTarget("CREATE TABLE $t (id INT PRIMARY KEY, thing %s)".formatted(target));
        assertThatThrownBy(transfer::check).isInstanceOf(Refusal.class).hasMessageContainingAll("thing", "cannot hold");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRES | INT UNSIGNED   | 4294967295               | numeric
            POSTGRES | BIT(1)         | 1                        | smallint
            POSTGRES | DECIMAL(10,3)  | -1234567.891             | numeric(12,5)
            POSTGRES | FLOAT          | 0.1                      | double precision
            POSTGRES | TIMESTAMP(3)   | '2024-11-03 05:30:00.12' | timestamp(3)
            POSTGRES | DATE           | '2024-02-29'             | timestamp
            POSTGRES | VARCHAR(2)     | '😀 '                    | varchar(2)
            POSTGRES | JSON           | '{"a": [1]}'             | json
            POSTGRES | ENUM('a','bc') | 'bc'                     | varchar(2)
            MYSQL    | INT UNSIGNED   | 4294967295               | BIGINT
            MYSQL    | BIGINT         | -9223372036854775808     | DECIMAL(19)
            MYSQL    | FLOAT          | 0.1                      | DOUBLE
            MYSQL    | YEAR           | 0                        | SMALLINT
            MYSQL    | TIMESTAMP(3)   | '2024-11-03 05:30:00.12' | DATETIME(6)
            MYSQL    | CHAR(2) CHARACTER SET latin1 | 'é€'       | VARCHAR(2)
            MYSQL    | CHAR(2) CHARACTER SET gbk    | '好'       | TEXT
            MYSQL    | VARCHAR(2)     | '😀'                     | VARCHAR(2) CHARACTER SET utf16
            MYSQL    | ENUM('2','1')  | '1'                      | ENUM('1','3','2')
            MYSQL    | ENUM('a')      | 0                        | VARCHAR(1)
            MYSQL    | JSON           | '[0.30000000000000004]'  | LONGTEXT
            MYSQL    | BINARY(2)      | X'FF'                    | BLOB
            """)
    void widerTypeGetsTheSameValue(Engine engine, String source, String value, String target) {
        Transfer.into(engine, "id INT PRIMARY KEY, thing " + source, "1, " + value)
                .onTarget("CREATE TABLE $t (id INT PRIMARY KEY, thing %s)".formatted(target))
                .assertArrives();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            no column amount     | (code $key PRIMARY KEY)
            exactly the key (code) | (code $key, amount INT)
            exactly the key (code) | (code $key, amount INT, UNIQUE (code, amount))
            amount as NOT NULL   | (code $key PRIMARY KEY, amount INT NOT NULL)
            extra column owner   | (code $key PRIMARY KEY, amount INT, owner INT NOT NULL)
            generates column amount | (code $key PRIMARY KEY, amount INT GENERATED ALWAYS AS (1) STORED)
            unique index, once_$t | (code $key PRIMARY KEY, amount INT, CONSTRAINT once_$t UNIQUE (amount))
            """)
    void unfitTableIsRefusedByBoth(String problem, String definition) {
        for (Engine engine : new Engine[] {POSTGRES, MYSQL}) {
            assertRefused(engine, problem, "CREATE TABLE $t " + definition);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            MYSQL    | collation | CREATE TABLE $t (code VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY, amount INT)
            MYSQL    | MyISAM    | CREATE TABLE $t (code $key PRIMARY KEY, amount INT) ENGINE=MyISAM
            MYSQL    | view      | CREATE VIEW $t AS SELECT 'a' AS code, 1 AS amount
            MYSQL    | short     | CREATE TABLE $t (code $key PRIMARY KEY, amount INT, UNIQUE short (code(2)))
            MYSQL    | lowered   | CREATE TABLE $t (code $key PRIMARY KEY, amount INT, UNIQUE lowered ((lower(code))))
            POSTGRES | view      | CREATE VIEW $t AS SELECT 'a' AS code, 1 AS amount
            POSTGRES | lowered   | CREATE TABLE $t (code text PRIMARY KEY, amount INT); CREATE UNIQUE INDEX lowered ON $t (lower(code))
            POSTGRES | the key   | CREATE TABLE $t (code text PRIMARY KEY DEFERRABLE, amount INT)
            POSTGRES | the key   | CREATE TABLE $t (code text, amount INT); CREATE UNIQUE INDEX ON $t (code) WHERE amount > 0
            POSTGRES | collation | CREATE EXTENSION citext; CREATE TABLE $t (code citext PRIMARY KEY, amount INT)
            POSTGRES | UNLOGGED  | CREATE UNLOGGED TABLE $t (code text PRIMARY KEY, amount INT)
            POSTGRES | security  | CREATE TABLE $t (code text PRIMARY KEY, amount INT); ALTER TABLE $t ENABLE ROW LEVEL SECURITY
            POSTGRES | a type    | CREATE TYPE $t AS ENUM ('a')
            POSTGRES | no table  | CREATE TYPE $t AS (code text, amount INT)
            """)
    void unfitTableIsRefused(Engine engine, String problem, String statement) {
        assertRefused(engine, problem, statement);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            MYSQL    | (n SERIAL PRIMARY KEY, AMOUNT BIGINT, CODE $key UNIQUE, note INT NOT NULL DEFAULT 7)
            MYSQL    | (code VARCHAR(20) COLLATE utf8mb4_0900_bin PRIMARY KEY, amount INT, note INT AS (7))
            POSTGRES | (n serial PRIMARY KEY, amount bigint, code text UNIQUE, note INT NOT NULL DEFAULT 7)
            POSTGRES | (code text PRIMARY KEY, amount INT, note INT DEFAULT 7) PARTITION BY HASH (code); CREATE TABLE all_$t PARTITION OF $t FOR VALUES WITH (MODULUS 1, REMAINDER 0)
            """)
    void extraColumnsAreLeftAlone(Engine engine, String definition) {
        Transfer transfer = existing(engine, "CREATE TABLE $t " + definition);
        transfer.assertArrives();
        assertThat(transfer.inTarget("SELECT sum(note) FROM $t")).isEqualTo("14");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MYSQL"})
    void foreignKeyIsWarnedOf(Engine engine) {
        Transfer transfer = existing(engine, """
                CREATE TABLE of_$t (id INT PRIMARY KEY);
                CREATE TABLE $t (code $key PRIMARY KEY, amount INT, FOREIGN KEY (amount) REFERENCES of_$t (id))""");
        assertThat(transfer.check().warnings()).extracting("code").containsExactly("TARGET_FOREIGN_KEY");
    }

    private static void assertRefused(Engine engine, String problem, String statement) {
        Transfer transfer = existing(engine, statement);
        assertThatThrownBy(transfer::check).isInstanceOf(Refusal.class).hasMessageContaining(transfer.named(problem));
    }

    private static Transfer existing(Engine engine, String statement) {
        return Transfer.into(engine, SOURCE, "'a', 1", "'A', 1")
                .onTarget(statement.replace("$key", engine == MYSQL ? "VARCHAR(9) COLLATE utf8mb4_bin" : "text"));
    }
}

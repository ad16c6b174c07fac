package dev.tidemark.connector.postgres.sink;

import dev.tidemark.core.connection.Select;
import dev.tidemark.core.model.fault.Refusal;
import dev.tidemark.core.model.fault.Warning;
import dev.tidemark.core.model.plan.Deletes;
import dev.tidemark.core.model.plan.TablePlan;
import dev.tidemark.core.model.schema.Column;
import dev.tidemark.core.sink.ExistingTable;
import dev.tidemark.core.sink.ExistingTable.Field;
import dev.tidemark.core.sink.TargetCheck;
import dev.tidemark.core.type.ColumnTypes;
import dev.tidemark.core.type.Declaration;
import dev.tidemark.core.type.Family;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds out at registration whether PostgreSQL can take a table's rows. */
final class PostgresCheck {
    private static final Set<Family> TEXTS = Set.of(Family.TEXT, Family.ENUM, Family.SET, Family.JSON);

    /** A third of a page, less its header. */
    private static final int LONGEST_INDEX_ENTRY = 2692;

    private PostgresCheck() {}

    static TargetCheck of(Connection connection, TablePlan table, boolean unconstrained) throws SQLException {
        PostgresDdl.checkNames(table);
        checkDatabase(connection, table);
        TableLocation place = TableLocation.of(connection, table.target());
        String ddl = PostgresDdl.create(place, table);
        Optional<Relation> found = Relation.at(connection, place, table)
                .map(now -> unconstrained
                        ? new Relation(now.oid(), now.shape().withoutClashingIndexes(table), now.unlogged())
                        : now);
        if (found.isEmpty()) {
            checkCreation(connection, place);
            return TargetCheck.absent(table, ddl, PostgresType.RULES::wanted, longKey(table));
        }
        List<Field<PostgresType>> fields = found.get().match(table);
        checkPrivileges(connection, found.get(), fields, table);
        List<Warning> warnings = new ArrayList<>(longKey(table));
        warnings.addAll(checkBehaviour(connection, found.get(), table));
        return TargetCheck.existing(table, ddl, fields, warnings);
    }

    private static List<Warning> longKey(TablePlan table) {
        long bytes =
                table.keyColumns().stream().mapToLong(PostgresCheck::mostBytes).sum();
        return bytes <= LONGEST_INDEX_ENTRY
                ? List.of()
                : List.of(new Warning(
                        "KEY_MAY_NOT_FIT",
                        "The key (%s) can be longer than the %d bytes that an index of PostgreSQL holds, and a row with such a key is rejected. If there may be one, name a shorter key in source.key."
                                .formatted(String.join(", ", table.key()), LONGEST_INDEX_ENTRY)));
    }

    /** Text is stored as UTF-8. No other value takes more than a long number does. */
    private static long mostBytes(Column column) {
        Family family = ColumnTypes.of(column).family();
        long length = Declaration.parse(column.declaration())
                .number(0, column.declaration().startsWith("tiny") ? 255 : Integer.MAX_VALUE);
        return family == Family.TEXT ? 4 * length : family == Family.BINARY ? length : 40;
    }

    private static void checkDatabase(Connection connection, TablePlan table) throws SQLException {
        String sql = """
                        SELECT current_setting('transaction_read_only')::boolean, current_setting('server_encoding'),
                            has_database_privilege(current_database(), 'TEMPORARY')""";
        Select.of(connection, sql).forEach(database -> {
            if (database.getBoolean(1)) {
                throw TargetCheck.readOnly();
            }
            String encoding = database.getString(2);
            for (Column column : table.columns()) {
                if (!encoding.equals("UTF8")
                        && TEXTS.contains(ColumnTypes.of(column).family())) {
                    throw new Refusal(
                            "target.connection",
                            "The target database's encoding, %s, cannot hold every text of column %s."
                                    .formatted(encoding, column.name()),
                            "Use a database created with ENCODING 'UTF8'.");
                }
            }
            if (!database.getBoolean(3)) {
                throw new Refusal(
                        "target.connection",
                        "The target account lacks the privilege TEMPORARY, and updates pass through a temporary table.",
                        "GRANT TEMPORARY ON DATABASE to the account.");
            }
        });
    }

    private static void checkCreation(Connection connection, TableLocation place) throws SQLException {
        if (!place.mayCreate() && !place.schemaExists()) {
            throw new Refusal(
                    "target.schema",
                    "The target has no schema %s, and its account may not create one.".formatted(place.schema()),
                    "Create the schema, or GRANT CREATE ON DATABASE to the account.");
        }
        if (!place.mayCreate()) {
            throw new Refusal(
                    "target.connection",
                    "The target account lacks the privilege to create table %s in schema %s."
                            .formatted(place.table(), place.schema()),
                    "GRANT USAGE, CREATE ON SCHEMA to the account, or create the table yourself.");
        }
        // Each table brings a type of its name. Only an array's type moves aside.
        // A table's own type is no collision: a job may have created the table since it was looked for.
        String types = """
                SELECT FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
                WHERE n.nspname = ? AND t.typname = ? AND t.typcategory <> 'A' AND t.typrelid = 0""";
        if (Select.of(connection, types, place.schema(), place.table()).findsRows()) {
            throw new Refusal(
                    "target.table",
                    "The name %s collides with a type in schema %s.".formatted(place.table(), place.schema()),
                    "Give another name in target.table.");
        }
    }

    private static void checkPrivileges(
            Connection connection, Relation relation, List<Field<PostgresType>> fields, TablePlan table)
            throws SQLException {
        String sql = """
                WITH target AS (SELECT oid, relnamespace FROM pg_class WHERE oid = ?::oid),
                    written AS (SELECT unnest(?::text[]) AS name)
                SELECT 'USAGE on its schema' FROM target WHERE NOT has_schema_privilege(relnamespace, 'USAGE')
                UNION SELECT 'DELETE' FROM target WHERE ? AND NOT has_table_privilege(oid, 'DELETE')
                UNION SELECT privilege FROM target, written, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE']) privilege
                    WHERE NOT has_column_privilege(target.oid, name, privilege)
                UNION SELECT 'USAGE on sequence ' || s.relname FROM target
                    JOIN pg_attrdef d ON d.adrelid = target.oid
                    JOIN pg_attribute a ON a.attrelid = d.adrelid AND a.attnum = d.adnum
                    JOIN pg_depend p ON p.classid = 'pg_attrdef'::regclass AND p.objid = d.oid
                    JOIN pg_class s ON s.oid = p.refobjid
                    WHERE a.attname NOT IN (SELECT name FROM written)
                        AND CASE s.relkind WHEN 'S' THEN NOT has_sequence_privilege(s.oid, 'USAGE, UPDATE') END
                ORDER BY 1""";
        String[] written = fields.stream().map(Field::name).toArray(String[]::new);
        boolean deletes = table.target().deletes() == Deletes.DELETE;
        List<String> missing =
                Select.of(connection, sql, relation.oid(), written, deletes).list(row -> row.getString(1));
        if (!missing.isEmpty()) {
            throw new Refusal(
                    "target.connection",
                    "The target account lacks a privilege for table %s.".formatted(table.target()),
                    "Grant it %s.%s"
                            .formatted(
                                    String.join(", ", missing),
                                    missing.contains("DELETE") ? " Only deletes: delete needs DELETE." : ""));
        }
    }

    private static List<Warning> checkBehaviour(Connection connection, Relation relation, TablePlan table)
            throws SQLException {
        String sql = """
                SELECT row_security_active(c.oid),
                    EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid AND ev_type IN ('2', '3')),
                    (SELECT min(conname::text) FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f')
                FROM pg_class c WHERE c.oid = ?::oid""";
        return Select.of(connection, sql, relation.oid()).one(found -> {
            if (found.getBoolean(1)) {
                throw ExistingTable.refusal(
                        table,
                        "has row-level security, under which COPY is not allowed",
                        "Use the table's owner, or an account with BYPASSRLS.");
            }
            if (found.getBoolean(2)) {
                throw ExistingTable.refusal(
                        table, "has a rule on INSERT or UPDATE, under which upserts are not allowed", "Drop the rule.");
            }
            String foreignKey = found.getString(3);
            return foreignKey == null ? List.of() : List.of(TargetCheck.foreignKey(table, foreignKey));
        });
    }
}

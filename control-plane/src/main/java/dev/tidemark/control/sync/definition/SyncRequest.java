package dev.tidemark.control.sync.definition;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import dev.tidemark.control.web.Names;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sync as a caller writes it. {@link Definition} is the same once it has been checked. */
@Schema(example = """
        {"name": "orders", "source": {"connection": "shop", "table": "orders"}, "target": {"connection": "warehouse"}}""")
public record SyncRequest(
        @Schema(requiredMode = REQUIRED, description = Names.DESCRIPTION) @Nullable
        String name,

        @Schema(requiredMode = REQUIRED) @Nullable Source source,
        @Schema(requiredMode = REQUIRED) @Nullable Target target,

        @Schema(description = "The pause after a poll that caught up: 10ms to 1d.", defaultValue = "1s") @Nullable
        String pollInterval,

        @Schema(
                description = "The longest that a statement may take from getting its id or stamp to its first"
                        + " write: 100ms to 1d.",
                defaultValue = "60s")
        @Nullable
        String settleTime,

        @Schema(description = "How many readers load the table: 1 to 32.", defaultValue = "2") @Nullable
        Integer parallelism,

        @Schema(description = "Rows in each key range of the load: 1 to 100000000.", defaultValue = "100000") @Nullable
        Integer splitRows,

        @Schema(description = "The most rows that one query reads: 1 to 1000000.", defaultValue = "20000") @Nullable
        Integer batchRows,

        @Schema(
                description = "Fail on a value that the target cannot hold, rather than replace it and warn.",
                defaultValue = "false")
        @Nullable
        Boolean strictValues,

        @Schema(
                description =
                        "What becomes of a target's row once it has left the source. It must be given for a target table that holds other rows."
                                + " In mode `once` and with `target.shared` the default is `ignore`. A change that leaves it out keeps it.",
                allowableValues = {"ignore", "delete", "mark"},
                defaultValue = "delete")
        @Nullable
        String deletes,

        @Schema(description = "The pause between two searches for deletes" + INTERVAL, defaultValue = "auto") @Nullable
        String deletesEvery,

        @Schema(
                description = "The pause between two passes over a table that is not polled" + INTERVAL,
                defaultValue = "auto")
        @Nullable
        String compareEvery,

        @Schema(
                description = "The pause between two repairs of a table that is polled" + INTERVAL,
                defaultValue = "auto")
        @Nullable
        String repairEvery,

        @Schema(
                description =
                        "The share of one connection's time that comparisons may take of the source's server, 0.1% to"
                                + " 100%. All syncs of that server share it.",
                defaultValue = "10%")
        @Nullable
        String sourceBudget,

        @Schema(description = "How long passing faults are retried without progress: 1s to 30d.", defaultValue = "1h")
        @Nullable
        String failAfter,

        @Schema(
                description =
                        "The most rows a second that are read from the source: 1 to 100000000. By default no limit.")
        @Nullable
        Integer maxRowsPerSecond,

        @Schema(description = "The longest that one query may run on the source: 1s to 1d.", defaultValue = "5m")
        @Nullable
        String queryTimeout,

        @Schema(
                description = "Whether the target follows a change of the source's columns, or the sync fails.",
                allowableValues = {"follow", "stop"},
                defaultValue = "follow")
        @Nullable
        String onSchemaChange,

        @Schema(
                description =
                        "Out of Kafka: up to where `parallelism` is raised unasked while lag rises, 1 to 32. By default it is not.")
        @Nullable
        Integer maxParallelism,

        @Schema(description = "Out of Kafka: the least time between two such changes, 1s to 1d. By default `5m`.")
        @Nullable
        String rescaleCooldown,

        @Schema(
                description =
                        "When the sync may run. Outside those hours it sends the source nothing. By default always.")
        @Nullable
        Hours schedule,

        @Schema(description = SyncRequest.OVERRIDES) @Nullable
        Map<String, @Nullable TableOverride> overrides) {

    public static final String OVERRIDES =
            "Settings of single tables, by a table's name or a regular expression. Patterns apply in their order, and a name after them.";

    private static final String INTERVAL = ": 1s to 366d, `off`, or `auto` to let `sourceBudget` set the pace.";

    @Schema(name = "SourceRequest")
    record Source(
            @Schema(
                    description =
                            "A connection to MySQL, MariaDB, PostgreSQL, a database with an added driver, or Kafka.")
            @Nullable
            String connection,

            @Schema(description = "A table or view in the connection's database.") @Nullable
            String table,

            @Schema(
                    description =
                            "`compare` needs no offset column and no key, and is the default for a table that lacks either. `log` follows the binary log, and is never the default. `once` loads the table and finishes.",
                    allowableValues = {"incremental", "log", "compare", "once"})
            @Nullable
            String mode,

            @Schema(
                    description = "An integer or date-time column that grows across the table. By default an indexed"
                            + " `ON UPDATE` stamp, else an auto-increment column, else a key of one integer.")
            @Nullable
            String offsetColumn,

            @Schema(
                    description = "For an integer offset that counts from 1970.",
                    allowableValues = {"seconds", "milliseconds"})
            @Nullable
            String offsetUnit,

            @Schema(
                    description = "The zone that a `DATETIME` offset is written in, such as `Europe/Berlin` or"
                            + " `+08:00`. By default the server's.")
            @Nullable
            String timeZone,

            @Schema(description = "The columns that identify a row. By default the primary key, else a unique index.")
            @Nullable
            List<@Nullable String> key,

            @Schema(description = "`earliest`, `latest`, or an offset to start after.", defaultValue = "earliest")
            @Nullable
            String startFrom,

            @Schema(description = "The columns that are copied, with the key among them. By default all.") @Nullable
            List<@Nullable String> columns,

            @Schema(
                    description =
                            "A condition in the source's SQL that the copied rows meet. A row that stops meeting it counts as deleted.")
            @Nullable
            String where,

            @Schema(description = "Instead of `connection`: several, for shards on more than one server.") @Nullable
            List<@Nullable String> connections,

            @Schema(
                    description =
                            "A regular expression over whole names of databases. By default the connection's own.")
            @Nullable
            String databasePattern,

            @Schema(
                    description =
                            "Instead of `table`: a regular expression over whole names of tables. Views need `includeViews`.")
            @Nullable
            String tablePattern,

            @Schema(
                    description = "How often new tables, topics or partitions are looked for: 1s to 1d.",
                    defaultValue = "1m")
            @Nullable
            String discoveryInterval,

            @Schema(description = "One `SELECT` in place of `table`. It needs `key` and `offsetColumn`.") @Nullable
            String query,

            @Schema(description = "For Kafka, in place of `table`. Reading never creates it.") @Nullable
            String topic,

            @Schema(description = "Instead of `topic`: a regular expression over whole names of topics.") @Nullable
            String topicPattern,

            @Schema(
                    description =
                            "For Kafka: each column's MySQL type, such as `varchar(40)`. By default the columns are those of the target's table.")
            @Nullable
            Map<String, @Nullable String> columnTypes,

            @Schema(
                    description =
                            "For Kafka: a field whose number or time tells which of a key's records is the newest, if they have no header `tidemark.version`. By default the record's time does.")
            @Nullable
            String versionField,

            @Schema(description = "For Kafka: where records go that cannot be read. By default one fails the sync.")
            @Nullable
            String deadLetterTopic,

            @Schema(description = "Names or regular expressions of tables that are not selected, in any letter case.")
            @Nullable
            List<@Nullable String> excludeTables,

            @Schema(
                    description =
                            "Whether `tablePattern` selects views too. A view that `overrides` names is selected anyway.",
                    defaultValue = "false")
            @Nullable
            Boolean includeViews,

            @Schema(description = "Columns that never leave the source, in whichever table has them.") @Nullable
            List<@Nullable String> excludeColumns,

            @Schema(
                    description =
                            "By column: `hash` for a salted hash, `blank` for NULL, or `none`. The source computes it.")
            @Nullable
            Map<String, @Nullable String> masks) {}

    @Schema(name = "TargetRequest")
    record Target(
            @Schema(
                    requiredMode = REQUIRED,
                    description =
                            "A connection to PostgreSQL, MySQL, MariaDB, ClickHouse, Doris, Iceberg, Kafka or files.")
            @Nullable
            String connection,

            @Schema(
                    description =
                            "Created if absent. May hold `{database}` and `{table}`. By default the source table's name, or for a query the sync's.")
            @Nullable
            String table,

            @Schema(
                    description =
                            "A PostgreSQL schema, a database of ClickHouse or Doris, or an Iceberg namespace. May hold `{database}`. By default the connection's own.")
            @Nullable
            String schema,

            @Schema(
                    description = "With `deletes: mark`, the column for the time of a delete.",
                    defaultValue = "_deleted_at")
            @Nullable
            String deletedAtColumn,

            @Schema(description = "A column for the time at which a row was last written. By default none.") @Nullable
            String syncedAtColumn,

            @Schema(
                    description =
                            "For merged tables that may hold the same key: adds columns that name each row's connection, database and table, to the target and to its key.",
                    defaultValue = "false")
            @Nullable
            Boolean originColumns,

            @Schema(
                    description =
                            "Allows a table or folder that another sync writes to, if neither can remove the other's rows.",
                    defaultValue = "false")
            @Nullable
            Boolean shared,

            @Schema(
                    description =
                            "For Kafka, in place of `table`, with the same placeholders and default. Created if absent.")
            @Nullable
            String topic,

            @Schema(
                    description =
                            "For files, in place of `table`, with the same placeholders and default: a folder under the connection's.")
            @Nullable
            String path,

            @Schema(
                    description =
                            "For Kafka `json`, the default, or `debezium`. For files `jsonl`, the default, or `parquet`.",
                    allowableValues = {"json", "debezium", "jsonl", "parquet"})
            @Nullable
            String format,

            @Schema(
                    description = "For Kafka, by default `at-least-once`. Files are written exactly once.",
                    allowableValues = {"at-least-once", "exactly-once"})
            @Nullable
            String delivery,

            @Schema(description = "For a topic that is created: 1 to 10000. By default the broker's.") @Nullable
            Integer partitions,

            @Schema(description = "For a topic that is created: 1 to 100. By default the broker's.") @Nullable
            Integer replicationFactor,

            @Schema(
                    description = "Accepts a topic that drops old records, and so comes to lack rows.",
                    defaultValue = "false")
            @Nullable
            Boolean allowExpiry,

            @Schema(description = "For files, the size at which one is finished: 1KB to 100GB. By default `128MB`.")
            @Nullable
            String rollSize,

            @Schema(
                    description =
                            "For files, how often they are finished and a checkpoint is taken: 1s to 1h. By default `10s`.")
            @Nullable
            String rollEvery,

            @Schema(
                    description = "How the source's names of tables and columns are spelled.",
                    allowableValues = {"source", "lower", "snake_case"},
                    defaultValue = "source")
            @Nullable
            String naming,

            @Schema(description = "A name in the target for each of these source columns.") @Nullable
            Map<String, @Nullable String> columnNames,

            @Schema(
                    description =
                            "A type that holds every value, for each of these source columns: `text`, `varchar(n)`, `boolean`, an integer or `decimal(p,s)`.")
            @Nullable
            Map<String, @Nullable String> columnTypes,

            @Schema(
                    description =
                            "For ClickHouse: key columns, or functions of them, that a created table is sorted by first.")
            @Nullable
            List<@Nullable String> orderBy,

            @Schema(
                    description =
                            "For ClickHouse: a key column, or a function of one, that a created table is partitioned by.")
            @Nullable
            String partitionBy) {}
}

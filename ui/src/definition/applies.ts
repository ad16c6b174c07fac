import type { Ends, Medium } from "./ends";
import type { Field } from "./settings";

const ONLY_FROM: Record<Medium, Field[]> = {
  database: [
    "source.table",
    "source.connections",
    "source.databasePattern",
    "source.tablePattern",
    "source.excludeTables",
    "source.includeViews",
    "source.query",
    "source.mode",
    "source.offsetColumn",
    "source.offsetUnit",
    "source.timeZone",
    "source.where",
    "source.excludeColumns",
    "source.masks",
    "target.naming",
    "target.columnNames",
    "target.columnTypes",
    "overrides",
    "schedule.window",
    "schedule.cron",
    "schedule.duration",
    "schedule.zone",
    "target.originColumns",
    "deletesEvery",
    "repairEvery",
    "compareEvery",
    "sourceBudget",
    "onSchemaChange",
    "pollInterval",
    "settleTime",
    "splitRows",
    "maxRowsPerSecond",
    "queryTimeout",
  ],
  kafka: [
    "source.topic",
    "source.topicPattern",
    "source.columnTypes",
    "source.versionField",
    "source.deadLetterTopic",
    "maxParallelism",
    "rescaleCooldown",
  ],
  files: [],
};

const ONLY_INTO: Record<Medium, Field[]> = {
  database: ["target.table", "target.schema", "target.deletedAtColumn", "target.syncedAtColumn"],
  kafka: [
    "target.topic",
    "target.format",
    "target.delivery",
    "target.partitions",
    "target.replicationFactor",
    "target.allowExpiry",
  ],
  files: ["target.path", "target.format", "target.rollSize", "target.rollEvery"],
};

/** Whether a sync between these has such a field. One that neither list names belongs to every sync. */
export function applies(field: Field, { from, into }: Ends): boolean {
  const fits = (only: Record<Medium, Field[]>, medium: Medium) =>
    only[medium].includes(field) || !Object.values(only).flat().includes(field);
  return fits(ONLY_FROM, from) && fits(ONLY_INTO, into);
}

import type { SyncState, TableLag, TableMapping, Warning } from "../../api/types";
import type { NamedTable } from "../../definition/overrides";
import { byName } from "../../text/names";
import type { Tone } from "../../widgets/Badge";
import { inOrderOfConcern } from "../concern";

export interface TableEntry extends NamedTable {
  /** Absent while nothing has measured the table. */
  lag?: TableLag;
  /** Whether the sync has selected the table, and could never take it up. */
  unplanned?: boolean;
}

/** All tables of a sync of many, trouble first. */
export function entriesOf(
  lags: readonly TableLag[],
  mappings: readonly TableMapping[],
  warnings: readonly Warning[],
): TableEntry[] {
  const names = new Map(mappings.map(({ source, table }) => [source, table]));
  const named = (source: string) => ({ source, table: names.get(source) ?? source.replace(/^[^.]*\./, "") });
  const measured = new Set(lags.map(({ table }) => table));
  const skipped = warnings.flatMap(({ code, tables }) => (code === "TABLES_SKIPPED" ? tables : []));
  return [
    ...[...new Set(skipped)]
      .filter((source) => !measured.has(source) && !names.has(source))
      .map((source) => ({ ...named(source), unplanned: true })),
    ...inOrderOfConcern(lags).map((lag) => ({ ...named(lag.table), lag })),
    ...[...names.keys()]
      .filter((source) => !measured.has(source))
      .sort(byName)
      .map(named),
  ];
}

export function stateOf({ lag, unplanned }: TableEntry, sync: SyncState): { label: string; tone: Tone } {
  if (unplanned || lag?.error?.code === "TABLE_SKIPPED") {
    return { label: "Skipped", tone: "warn" };
  }
  if (lag?.error) {
    return lag.error.lasting ? { label: "Stopped", tone: "bad" } : { label: "Waiting", tone: "warn" };
  }
  if (sync === "FINISHED") {
    return { label: "Finished", tone: "quiet" };
  }
  if (!lag) {
    return { label: "Not measured", tone: "quiet" };
  }
  const moving = sync === "RUNNING";
  return lag.phase === "LOADING"
    ? { label: `Loading${lag.load ? ` ${lag.load.percentDone}%` : ""}`, tone: moving ? "busy" : "quiet" }
    : { label: "Loaded", tone: moving ? "good" : "quiet" };
}

import type { TableLag } from "../api/types";
import { byName } from "../text/names";

export const MOST_ROWS = 100;

/** A table that trails by more is listed before the others. */
const NOTABLE_SECONDS = 60;

function rankOf({ error, secondsBehind, phase }: TableLag): number {
  return error ? 0 : secondsBehind > NOTABLE_SECONDS || phase === "LOADING" ? 1 : 2;
}

/** Trouble first, then by name: an order by lag would move rows under the pointer. */
export function inOrderOfConcern(lags: readonly TableLag[]): TableLag[] {
  return [...lags].sort((a, b) => rankOf(a) - rankOf(b) || byName(a.table, b.table));
}

import type { Fault, Lag, Status, Sync } from "../api/types";
import { targetNameOf } from "../definition/ends";
import { connectionsOf, tablesOf } from "../definition/selection";
import { healthOf, worstFirst, type Health } from "../health/health";
import { byName } from "../text/names";

export interface Entry {
  sync: Sync;
  lag?: Lag;
  error?: Fault | null;
  health: Health;
}

/** Trouble first, then by name: an order by lag would move rows under the pointer. */
export function entriesOf(syncs: readonly Sync[], status: Status): Entry[] {
  const measured = new Map(status.syncs.map((one) => [one.id, one]));
  return syncs
    .map((sync) => {
      const fresh = measured.get(sync.id);
      const { state, error } = fresh ?? sync;
      return { sync, lag: fresh?.lag, error, health: healthOf(state, fresh?.lag, sync.restsUntil) };
    })
    .sort((a, b) => worstFirst(a.health, b.health) || byName(a.sync.name, b.sync.name));
}

/** Whether each word of the search is in the sync's name, its tables or its connections. */
export function matches({ name, source, target }: Sync, search: string): boolean {
  const text = [name, ...connectionsOf(source), tablesOf(source), target.connection, targetNameOf(target)]
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function uses({ source, target }: Sync, connection: string): boolean {
  return connectionsOf(source).includes(connection) || target.connection === connection;
}

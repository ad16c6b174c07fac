import type { TableOverride } from "../api/types";
import { withChanges } from "../widgets/useAddressState";
import { draftOf, patchOf, requestOf, type Changes, type Draft } from "./draft";
import { isTree, merged, type Tree } from "./mergePatch";
import { matching } from "./selection";

/** Where the settings of a table, or of the tables of a pattern, are kept. */
export interface Scope {
  /** The override's name or pattern. Absent for the fields of the sync itself. */
  key?: string;
  /** The overrides that apply before it. */
  under: string[];
}

/** A table as answers name it, `connection:database.table`, and its name alone. */
export interface NamedTable {
  source: string;
  table: string;
}

export function overridesIn(definition: Draft): Map<string, TableOverride> {
  const { overrides } = requestOf(definition);
  return new Map(isTree(overrides) ? Object.entries(overrides) : []);
}

/** A sync of one table keeps its settings in its own fields, unless an override would outrank them. */
export function scopeOf(definition: Draft, { source, table }: NamedTable, many: boolean): Scope {
  const keys = [...overridesIn(definition).keys()];
  const spellings = [table, source, source.replace(/^[^:.]*:/, "")];
  const names = keys.filter((key) => spellings.includes(key));
  const patterns = keys.filter((key) => !names.includes(key) && matching(key, [table]).length > 0);
  if (!many && names.length + patterns.length === 0) {
    return { under: [] };
  }
  return { key: names.at(-1) ?? table, under: [...patterns, ...names.slice(0, -1)] };
}

/** What is said in this scope itself. */
export function ownSettings(definition: Draft, { key }: Scope): Draft {
  return key === undefined ? definition : draftOf(overridesIn(definition).get(key) ?? {});
}

/** What holds where the scope says nothing. */
export function inheritedSettings(definition: Draft, { key, under }: Scope): Draft {
  if (key === undefined) {
    return new URLSearchParams();
  }
  const overrides = overridesIn(definition);
  const layers = [requestOf(definition), ...under.map((other) => overrides.get(other) ?? {})];
  // Exclusions add up, where any other list replaces the one before.
  return withChanges(draftOf(layers.reduce<Tree>(merged, {})), {
    "source.excludeColumns": layers.flatMap((layer) => draftOf(layer).getAll("source.excludeColumns")),
  });
}

/** The changes of a sync that these edits in a scope come to. */
export function changesIn(definition: Draft, scope: Scope, edits: Changes): Changes {
  if (scope.key === undefined) {
    return edits;
  }
  const own = ownSettings(definition, scope);
  return patchingOverride(definition, scope.key, patchOf(own, withChanges(own, edits)));
}

/** A patch of null removes the override. One that is only left empty stays, since it may be what selects a view. */
export function patchingOverride(definition: Draft, key: string, patch: Tree | null): Changes {
  const overrides = new Map<string, Tree>(overridesIn(definition));
  if (patch === null) {
    overrides.delete(key);
  } else if (Object.keys(patch).length > 0) {
    overrides.set(key, merged(overrides.get(key) ?? {}, patch));
  }
  return { overrides: overrides.size > 0 ? JSON.stringify(Object.fromEntries(overrides)) : "" };
}

/** A sync's fields as they hold for one table. */
export function settingsOf(definition: Draft, table: NamedTable): Draft {
  const { key = table.table, under } = scopeOf(definition, table, true);
  return inheritedSettings(definition, { key, under: [...under, key] });
}

/** Whether any table goes from marking its deleted rows to deleting them, which removes those that are marked. */
export function deletesMarkedRows(before: Draft, after: Draft): boolean {
  const keys = [undefined, ...overridesIn(before).keys(), ...overridesIn(after).keys()];
  const deletes = (definition: Draft, key: string | undefined) =>
    ownSettings(definition, { key, under: [] }).get("deletes") ?? definition.get("deletes");
  return keys.some((key) => deletes(before, key) === "mark" && deletes(after, key) === "delete");
}

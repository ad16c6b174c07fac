import type { Changes, Draft } from "./draft";
import { pairsIn, textOf } from "./pairs";
import type { Field } from "./settings";

type Treatment = "copy" | "exclude" | "hash" | "blank";

type ByColumn = "source.masks" | "target.columnNames" | "target.columnTypes";

const EXCLUDED = "source.excludeColumns";

export const COLUMN_RULES: Field[] = [EXCLUDED, "source.masks", "target.columnNames", "target.columnTypes"];

/** The service takes a column's name in any letter case. */
const isSame = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export function excludes(settings: Draft, column: string): boolean {
  return settings.getAll(EXCLUDED).some((name) => isSame(name, column));
}

export function ruleOf(settings: Draft, field: ByColumn, column: string): string | undefined {
  return Object.entries(pairsIn(settings.get(field) ?? "")).findLast(([name]) => isSame(name, column))?.[1];
}

/** An empty value removes the column's rule. */
export function withRule(settings: Draft, field: ByColumn, column: string, value: string): Changes {
  const others = Object.entries(pairsIn(settings.get(field) ?? "")).filter(([name]) => !isSame(name, column));
  return { [field]: textOf(Object.fromEntries(value ? [...others, [column, value]] : others)) };
}

export function treatmentOf(own: Draft, inherited: Draft, column: string): Treatment {
  if (excludes(own, column) || excludes(inherited, column)) {
    return "exclude";
  }
  const mask = (ruleOf(own, "source.masks", column) ?? ruleOf(inherited, "source.masks", column))?.toLowerCase();
  return mask === "hash" || mask === "blank" ? mask : "copy";
}

export function withTreatment(own: Draft, inherited: Draft, column: string, treatment: Treatment): Changes {
  const others = own.getAll(EXCLUDED).filter((name) => !isSame(name, column));
  if (treatment === "exclude") {
    return { [EXCLUDED]: [...others, column], ...withRule(own, "source.masks", column, "") };
  }
  // Only the mask `none` lifts one that is inherited.
  const unmasked = ruleOf(inherited, "source.masks", column) ? "none" : "";
  return { [EXCLUDED]: others, ...withRule(own, "source.masks", column, treatment === "copy" ? unmasked : treatment) };
}

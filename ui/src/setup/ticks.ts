import type { Changes, Draft } from "../definition/draft";
import { matching, patternOf } from "../definition/selection";

type PatternField = "source.tablePattern" | "source.topicPattern";

const EXCLUDED = "source.excludeTables";

/** The names that a draft selects. */
export function tickedIn(draft: Draft, field: PatternField, names: readonly string[]): string[] {
  const excluded = new Set(draft.getAll(EXCLUDED).flatMap((written) => [written, ...matching(written, names, true)]));
  return matching(draft.get(field) ?? "", names).filter((name) => !excluded.has(name));
}

/** Ticks a name, or takes its tick away. A typed pattern is kept, so that it goes on selecting new tables. */
export function toggling(draft: Draft, field: PatternField, names: readonly string[], name: string): Changes {
  const pattern = draft.get(field) ?? "";
  const matched = matching(pattern, names);
  const exclusions = draft.getAll(EXCLUDED);
  const literal = patternOf([name]);
  const isList = pattern === patternOf(matched);
  if (tickedIn(draft, field, names).includes(name)) {
    return isList || field === "source.topicPattern"
      ? { [field]: patternOf(matched.filter((other) => other !== name)) }
      : { [EXCLUDED]: [...exclusions, literal] };
  }
  const widened = isList
    ? patternOf(names.filter((other) => other === name || matched.includes(other)))
    : `${pattern}|${literal}`;
  return {
    [field]: matched.includes(name) ? pattern : widened,
    [EXCLUDED]: exclusions.filter((written) => written !== name && written !== literal),
  };
}

import type { Sync } from "../api/types";

type Source = Sync["source"];

const OF_TABLES = { noun: "table", title: "Table", one: "source.table", pattern: "source.tablePattern" } as const;
const OF_TOPICS = { noun: "topic", title: "Topic", one: "source.topic", pattern: "source.topicPattern" } as const;

/** What a source holds, and the fields that select one or many of them. */
export const SOURCE_NAMES = { database: OF_TABLES, kafka: OF_TOPICS, files: OF_TABLES };

export function selectsMany({ connections, tablePattern, databasePattern }: Source): boolean {
  return Boolean(connections ?? tablePattern ?? databasePattern);
}

export function connectionsOf({ connection, connections }: Source): string[] {
  return connections ?? (connection ? [connection] : []);
}

export function tablesOf({ table, tablePattern, databasePattern, topic, topicPattern }: Source): string {
  return [databasePattern, table ?? tablePattern ?? topic ?? topicPattern ?? "query"].filter(Boolean).join(" / ");
}

/** A pattern for exactly these names. */
export function patternOf(names: readonly string[]): string {
  return names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
}

/** None for a pattern that the browser cannot read. The service has the last word, in its preview. */
export function matching(pattern: string, names: readonly string[], inAnyCase = false): string[] {
  // Java takes the flag inside the pattern, and JavaScript beside it.
  const bare = pattern.trim().replace(/^\(\?i\)/, "");
  try {
    const whole = new RegExp(`^(?:${bare})$`, inAnyCase || bare !== pattern.trim() ? "i" : "");
    return names.filter((name) => whole.test(name));
  } catch {
    return [];
  }
}

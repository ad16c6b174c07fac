export type Tree = Record<string, unknown>;

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The merge patch that turns one tree into the other. It has a null for each entry that is gone. */
export function difference(before: Tree, after: Tree): Tree {
  const was = new Map(Object.entries(before));
  const now = new Map(Object.entries(after));
  return Object.fromEntries(
    [...new Set([...was.keys(), ...now.keys()])].flatMap((name): [string, unknown][] => {
      const [old, value] = [was.get(name) ?? null, now.get(name) ?? null];
      if (isTree(old) && isTree(value)) {
        const inner = difference(old, value);
        return Object.keys(inner).length > 0 ? [[name, inner]] : [];
      }
      return JSON.stringify(old) === JSON.stringify(value) ? [] : [[name, value]];
    }),
  );
}

/** With a merge patch applied. A branch that the patch leaves empty is dropped. */
export function merged(tree: Tree, patch: Tree): Tree {
  const entries = new Map(Object.entries(tree));
  for (const [name, change] of Object.entries(patch)) {
    const old = entries.get(name);
    const value = isTree(change) ? merged(isTree(old) ? old : {}, change) : change;
    if (value === null || (isTree(value) && Object.keys(value).length === 0)) {
      entries.delete(name);
    } else {
      entries.set(name, value);
    }
  }
  return Object.fromEntries(entries);
}

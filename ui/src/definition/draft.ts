import type { SyncRequest } from "../api/types";
import { applies } from "./applies";
import type { Ends } from "./ends";
import { difference, isTree, type Tree } from "./mergePatch";
import { pairsIn, textOf, type Pairs } from "./pairs";
import { FIELDS, SETTINGS, type Field } from "./settings";

/** A sync's fields as typed, in the form that an address holds. An absent one takes its default. */
export type Draft = URLSearchParams;

/** New values for some fields of a draft. An empty one brings the default back. */
export type Changes = Partial<Record<Field, string | string[]>>;

type Scalar = string | number | boolean;

/** Of a sync, a request or an override, whose fields have the same names. */
export function draftOf(definition: object): Draft {
  return new URLSearchParams(
    FIELDS.flatMap((field) => {
      const value = field.split(".").reduce<unknown>((tree, name) => (isTree(tree) ? tree[name] : null), definition);
      return textsOf(field, value).map((text) => [field, text]);
    }),
  );
}

/** Without the fields that such a sync does not have, as after a change of its target's connection. */
export function fitted(draft: Draft, ends: Ends): Draft {
  return new URLSearchParams([...draft].filter(([name]) => applies(name as Field, ends)));
}

/** Not checked here: the service names the field at fault. */
export function requestOf(draft: Draft): SyncRequest {
  return treeOf(draft) as SyncRequest;
}

/** A merge patch of what differs. A field or an entry that was emptied is null, which brings its default back. */
export function patchOf(before: Draft, after: Draft): Tree {
  // Source and target are never removed as a whole, as an override may say more in them than its draft does.
  const whole = (draft: Draft) => ({ source: {}, target: {}, ...treeOf(draft) });
  return difference(whole(before), whole(after));
}

/** A name that the service takes, for a sync of this table. */
export function nameFor(table: string): string {
  return table.replace(/[^A-Za-z0-9_.-]+/g, "-").replace(/^[.-]+|[.-]+$/g, "") || "sync";
}

/** Text that is no integer stays as it is, for the service to refuse by its field's name. */
export function integerIn(text: string): number | string {
  return /^\s*\d{1,15}\s*$/.test(text) ? Number(text) : text;
}

function textsOf(field: Field, value: unknown): string[] {
  if (!isTree(value)) {
    return [(value ?? []) as Scalar | Scalar[]].flat().map(String);
  }
  if (Object.keys(value).length === 0) {
    return [];
  }
  return [SETTINGS[field].type === "pairs" ? textOf(value as Pairs) : JSON.stringify(value)];
}

function treeOf(draft: Draft): Tree {
  const tree: Tree = {};
  for (const field of FIELDS) {
    const [outer, inner] = field.split(".") as [string, string?];
    const value = valueOf(draft, field);
    if (value !== null) {
      tree[outer] = inner ? { ...(tree[outer] as Tree | undefined), [inner]: value } : value;
    }
  }
  return tree;
}

function valueOf(draft: Draft, field: Field): unknown {
  const text = draft.get(field) ?? "";
  if (text.trim() === "") {
    return null;
  }
  switch (SETTINGS[field].type) {
    case "list":
      return draft.getAll(field);
    case "pairs":
      return pairsIn(text);
    case "json":
      return jsonIn(text);
    case "boolean":
      return text === "true";
    case "integer":
      return integerIn(text);
    case undefined:
      return text;
  }
}

/** An address may have been cut short. What is left of it stays text, for the service to refuse. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

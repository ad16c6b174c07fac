export type Pairs = Record<string, string>;

const QUOTED = /^("(?:[^"\\]|\\.)*")\s*:\s*("(?:[^"\\]|\\.)*")$/;

/** Lines of `name: value`, where a space will do for the colon and a comma may end the line, as in SQL. */
export function pairsIn(text: string): Pairs {
  const lines = text.split("\n").map((line) => line.trim().replace(/,$/, ""));
  return Object.fromEntries(lines.filter(Boolean).map(pairIn));
}

/** A pair that would not read back the same, such as a name with a colon, is put in quotes. */
export function textOf(pairs: Pairs): string {
  return Object.entries(pairs)
    .map(([name, value]) => {
      const plain = `${name}: ${value}`;
      const survives = JSON.stringify(pairsIn(plain)) === JSON.stringify({ [name]: value });
      return survives ? plain : `${JSON.stringify(name)}: ${JSON.stringify(value)}`;
    })
    .join("\n");
}

function pairIn(line: string): [string, string] {
  const [, quotedName, quotedValue] = QUOTED.exec(line) ?? [];
  if (quotedName && quotedValue) {
    return [unquoted(quotedName), unquoted(quotedValue)];
  }
  const [, name = line, value = ""] = /^([^:(]+?)\s*:\s*(.*)/.exec(line) ?? /^(\S+)\s+(.*)/.exec(line) ?? [];
  return [name, value];
}

function unquoted(text: string): string {
  try {
    return JSON.parse(text) as string;
  } catch {
    return text.slice(1, -1);
  }
}

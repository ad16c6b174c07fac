import type { Lag } from "../api/types";
import { UNKNOWN } from "../text/figures";
import { Card } from "../widgets/Card";

const MARKS = [
  { field: "sourceOffset", name: "Source", meaning: "The highest value there." },
  {
    field: "offset",
    name: "Delivered",
    meaning: "Polling goes on from here. A load may still be bringing rows below it.",
  },
  { field: "checkpointedOffset", name: "Checkpointed", meaning: "Where it would go on after a crash." },
  { field: "settledOffset", name: "Settled", meaning: "Above this, it still looks for late commits." },
] as const;

export function Offsets({ column, lag }: { column: string; lag: Lag }) {
  return (
    <Card title="Offsets" aside={<code className="aside">{column}</code>}>
      <dl className="offsets">
        {MARKS.map(({ field, name, meaning }) => (
          <div key={field}>
            <dt>
              <strong>{name}</strong>
              <p className="aside">{meaning}</p>
            </dt>
            <dd>
              <code>{lag[field] ?? UNKNOWN}</code>
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

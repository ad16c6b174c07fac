import { useQuery } from "@tanstack/react-query";
import { Settings2 } from "lucide-react";
import { useState } from "react";
import { schemaQuery } from "../api/queries";
import { ColumnsTable } from "../definition/ColumnsTable";
import { endsOf } from "../definition/ends";
import { useIsAdmin } from "../session/useIsAdmin";
import { Awaited } from "../widgets/Awaited";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/fields";
import { TableSettings } from "./tables/TableSettings";
import { useSync } from "./useSync";

export function ColumnsTab() {
  const { sync } = useSync();
  const { data: schema, error } = useQuery(schemaQuery(sync.id));
  const [chosen, setChosen] = useState("");
  const [editing, setEditing] = useState(false);
  const editable = useIsAdmin() && endsOf(sync).from === "database";
  if (!schema) {
    return <Awaited error={error} />;
  }
  const mapping = schema.tables.find(({ source }) => source === chosen) ?? schema.tables[0];
  return (
    mapping && (
      <>
        <div className="picker">
          {schema.tables.length > 1 && (
            <Select
              label="Table"
              options={schema.tables.map(({ source, target }) => ({ id: source, note: target }))}
              value={mapping.source}
              onChange={(source) => setChosen(String(source))}
            />
          )}
          {editable && (
            <Button icon={Settings2} onPress={() => setEditing(true)}>
              Choose the columns…
            </Button>
          )}
        </div>
        <ColumnsTable mapping={mapping} />
        {editing && <TableSettings sync={sync} table={mapping} onClose={() => setEditing(false)} />}
      </>
    )
  );
}

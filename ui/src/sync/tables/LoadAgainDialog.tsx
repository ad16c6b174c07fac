import { useMutation } from "@tanstack/react-query";
import { answer, api, ofSync } from "../../api/client";
import type { Sync } from "../../api/types";
import { endsOf } from "../../definition/ends";
import type { NamedTable } from "../../definition/overrides";
import { FormDialog } from "../../widgets/FormDialog";
import { fateOfExtraRows } from "../change/extraRows";

export function LoadAgainDialog({ sync, table, onClose }: { sync: Sync; table: NamedTable; onClose: () => void }) {
  const load = useMutation({
    mutationFn: () =>
      answer(
        api.PUT("/syncs/{id}/offset", { ...ofSync(sync.id), body: { offset: "earliest", tables: [table.source] } }),
      ),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Load ${table.table} again?`}
      action="Load again"
      danger
      request={load}
      onSubmit={() => load.mutate()}
      onClose={onClose}
    >
      <p>The whole table is read again, while the others go on.</p>
      <p>
        {endsOf(sync).into === "database"
          ? `Its rows overwrite their copies, and any change made to those. ${fateOfExtraRows(sync, table)}`
          : "Each of its rows is sent once more."}
      </p>
    </FormDialog>
  );
}

import type { Sync } from "../api/types";
import type { NamedTable } from "../definition/overrides";
import { fateOfExtraRows } from "../sync/change/extraRows";
import { FormDialog } from "../widgets/FormDialog";
import { useVerify } from "./useVerify";

interface Props {
  sync: Sync;
  /** Absent for all. */
  table?: NamedTable;
  onClose: () => void;
}

export function RepairDialog({ sync, table, onClose }: Props) {
  const verify = useVerify(sync);
  return (
    <FormDialog
      title={`Repair the target of ${table?.table ?? sync.name}?`}
      action="Repair"
      danger
      request={verify}
      onSubmit={() => verify.mutate({ repair: true, tables: table && [table.source] }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>
        Source and target are read in full. Rows that are missing or differ are written again, over any change made in
        the target.
      </p>
      <p>{fateOfExtraRows(sync, table)}</p>
    </FormDialog>
  );
}

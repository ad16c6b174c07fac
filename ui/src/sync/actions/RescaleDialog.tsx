import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { statusQuery } from "../../api/queries";
import type { Sync } from "../../api/types";
import { integerIn } from "../../definition/draft";
import { plural } from "../../text/figures";
import { errorAt, TextField } from "../../widgets/fields";
import { FormDialog } from "../../widgets/FormDialog";
import { patchSync } from "./patchSync";

export function RescaleDialog({ sync, onClose }: { sync: Sync; onClose: () => void }) {
  const [parallelism, setParallelism] = useState(String(sync.parallelism));
  const freeSlots = useQuery(statusQuery).data?.cluster.freeSlots;
  const rescale = useMutation({
    mutationFn: () => patchSync(sync.id, { parallelism: integerIn(parallelism) }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Rescale ${sync.name}`}
      action="Rescale"
      request={rescale}
      fields={["parallelism"]}
      onSubmit={() => rescale.mutate()}
      onClose={onClose}
    >
      <p>More readers speed up a load. The job restarts and goes on from its position.</p>
      <TextField
        label="Readers"
        inputMode="numeric"
        autoFocus
        value={parallelism}
        onChange={setParallelism}
        hint={`Each takes a slot.${freeSlots == null ? "" : ` The cluster has ${plural(freeSlots, "free slot")}.`}`}
        error={errorAt("parallelism", rescale.error)}
      />
    </FormDialog>
  );
}

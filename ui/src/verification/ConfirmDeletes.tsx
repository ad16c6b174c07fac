import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, ofSync } from "../api/client";
import type { Sync, Warning } from "../api/types";
import { WarningText } from "../definition/Warnings";
import { Button } from "../widgets/Button";
import { FormDialog } from "../widgets/FormDialog";

export function ConfirmDeletes({ sync, warning }: { sync: Sync; warning: Warning }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const confirm = useMutation({
    mutationFn: () => answer(api.POST("/syncs/{id}/deletes/confirm", ofSync(sync.id))),
    onSuccess: close,
  });
  return (
    <>
      <Button onPress={() => setAsking(true)}>Confirm…</Button>
      {asking && (
        <FormDialog
          title="Remove these rows from the target?"
          action="Remove the rows"
          danger
          request={confirm}
          onSubmit={() => confirm.mutate()}
          onClose={close}
        >
          <WarningText warning={warning} />
          <p>If the source was emptied or restored by mistake, the target may hold their only copy.</p>
        </FormDialog>
      )}
    </>
  );
}

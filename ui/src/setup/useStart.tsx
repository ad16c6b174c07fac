import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import type { SyncRequest, Warning } from "../api/types";
import { Warnings } from "../definition/Warnings";
import { addressOf } from "../sync/address";
import { FormDialog } from "../widgets/FormDialog";
import { lossesIn } from "./losses";
import type { Previewed } from "./usePreview";

/** Creates a sync. One that would cost rows in its target is first put to the user, in `dialog`. */
export function useStart(preview: Previewed) {
  const navigate = useNavigate();
  const [asking, setAsking] = useState<{ body: SyncRequest; losses: Warning[] }>();
  const close = () => setAsking(undefined);
  const create = useMutation({
    mutationFn: (body: SyncRequest) => answer(api.POST("/syncs", { body })),
    onSuccess: (sync) => navigate(addressOf(sync.name)),
    onError: close,
  });
  const review = useMutation({
    mutationFn: async (body: SyncRequest) => {
      const current = preview.checking || preview.error ? undefined : preview.data;
      return lossesIn(current ?? (await answer(api.POST("/syncs/preview", { body }))));
    },
  });
  const reset = () => {
    review.reset();
    create.reset();
  };
  return {
    submit: (body: SyncRequest) => {
      reset();
      review.mutate(body, {
        onSuccess: (losses) => (losses.length > 0 ? setAsking({ body, losses }) : create.mutate(body)),
      });
    },
    reset,
    isPending: review.isPending || create.isPending,
    error: review.error ?? create.error,
    dialog: asking && (
      <FormDialog
        title="Remove or overwrite data in the target?"
        action="Start and change the target"
        danger
        request={create}
        onSubmit={() => create.mutate(asking.body)}
        onClose={close}
      >
        <Warnings warnings={asking.losses} />
      </FormDialog>
    ),
  };
}

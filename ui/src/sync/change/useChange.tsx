import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Sync } from "../../api/types";
import { draftOf, patchOf, type Changes } from "../../definition/draft";
import { canBeVerified } from "../../definition/ends";
import type { Tree } from "../../definition/mergePatch";
import { deletesMarkedRows } from "../../definition/overrides";
import { withChanges } from "../../widgets/useAddressState";
import { patchSync, previewPatch } from "../actions/patchSync";
import { ChangeDialog, type Cost } from "./ChangeDialog";

interface Reviewed {
  patch: Tree;
  cost: Cost;
}

/** Saves changes of a sync. One that does anything to the target's rows is first put to the user, in `dialog`. */
export function useChange(sync: Sync, onSaved: (saved: Sync) => unknown) {
  const [asking, setAsking] = useState<Reviewed>();
  const save = useMutation({
    mutationFn: ({ patch, cost }: Reviewed) => patchSync(sync.id, patch, cost.needsReload),
    onSuccess: async (saved, _reviewed, _result, { client }) => {
      client.setQueryData(["sync", saved.name], saved);
      await onSaved(saved);
    },
    onSettled: () => setAsking(undefined),
  });
  const review = useMutation({
    mutationFn: async (changes: Changes): Promise<Reviewed> => {
      const before = draftOf(sync);
      const after = withChanges(before, changes);
      const patch = patchOf(before, after);
      const cost = {
        ...(await previewPatch(sync.id, patch)),
        startFrom: after.get("source.startFrom") ?? "earliest",
        removesMarked: canBeVerified(sync) && deletesMarkedRows(before, after),
      };
      return { patch, cost };
    },
  });
  const submit = (changes: Changes) => {
    save.reset();
    // A callback of this call is skipped if the form has been left meanwhile.
    review.mutate(changes, {
      onSuccess: (reviewed) => {
        const { needsReload, removesMarked, tables } = reviewed.cost;
        if (needsReload || removesMarked || tables.length > 0) {
          setAsking(reviewed);
        } else {
          save.mutate(reviewed);
        }
      },
    });
  };
  return {
    submit,
    isPending: review.isPending || save.isPending,
    isSuccess: save.isSuccess,
    error: review.error ?? save.error,
    reset: () => {
      review.reset();
      save.reset();
    },
    dialog: asking && (
      <ChangeDialog
        cost={asking.cost}
        request={save}
        onSubmit={() => save.mutate(asking)}
        onClose={() => setAsking(undefined)}
      />
    ),
  };
}

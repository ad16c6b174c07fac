import { answer, api, MERGE_PATCH, ofSync } from "../../api/client";
import type { Tree } from "../../definition/mergePatch";

/** The document describes a merge patch only as an object. */
const sending = (patch: Tree) => ({ headers: MERGE_PATCH, body: patch as Record<string, never> });

export function patchSync(id: string, patch: Tree, reload = false) {
  return answer(api.PATCH("/syncs/{id}", { params: { path: { id }, query: { reload } }, ...sending(patch) }));
}

export function previewPatch(id: string, patch: Tree) {
  return answer(api.POST("/syncs/{id}/preview", { ...ofSync(id), ...sending(patch) }));
}

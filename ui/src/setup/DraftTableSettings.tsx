import { useMutation } from "@tanstack/react-query";
import { answer, api, problemOf } from "../api/client";
import type { Preview, SyncRequest, TableMapping } from "../api/types";
import { draftOf, requestOf, type Changes } from "../definition/draft";
import { scopeOf } from "../definition/overrides";
import type { DefinitionForm } from "../definition/SettingField";
import { TABLE_FIELDS, TableDialog } from "../definition/TableDialog";
import { withChanges } from "../widgets/useAddressState";

interface Props {
  form: DefinitionForm;
  request: SyncRequest;
  preview: Preview;
  mapping: TableMapping;
  onClose: () => void;
}

/** Edits the settings of one table of a sync that is still a draft. */
export function DraftTableSettings({ form, request, preview, mapping, onClose }: Props) {
  const definition = draftOf(request);
  const scope = scopeOf(definition, mapping, form.draft.has("many"));
  // A fault elsewhere in the draft must not keep the dialog open.
  const isOwnFault = (error: Error) => {
    const field = problemOf(error)?.field ?? "";
    const own = field.startsWith(`overrides.${String(scope.key)}.`) || TABLE_FIELDS.some((one) => one === field);
    return own && error.message !== form.error?.message;
  };
  const apply = useMutation({
    mutationFn: async (changes: Changes) => {
      const body = requestOf(withChanges(definition, changes));
      await answer(api.POST("/syncs/preview", { body })).catch((error: unknown) => {
        if (error instanceof Error && isOwnFault(error)) {
          throw error;
        }
      });
    },
    onSuccess: (_nothing, changes) => {
      form.change(changes);
      onClose();
    },
  });
  return (
    <TableDialog
      definition={definition}
      ends={form.ends}
      scope={scope}
      mapping={mapping}
      namesakes={preview.tables.filter((other) => other.mapping.table === mapping.table).length}
      action="Apply"
      request={apply}
      onSubmit={apply.mutate}
      onClose={onClose}
    />
  );
}

import { useState } from "react";
import { SettingField, type DefinitionForm } from "../definition/SettingField";
import { OF_THE_TABLE } from "./ofTheTable";

/** Typing a query lets go of the chosen table, and of its columns. */
export function QueryField({ form }: { form: DefinitionForm }) {
  const [open, setOpen] = useState(form.draft.has("source.query"));
  const change: DefinitionForm["change"] = (changes) =>
    form.change({ ...(form.draft.has("source.table") && OF_THE_TABLE), ...changes });
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Read a query instead</summary>
      <SettingField form={{ ...form, change }} field="source.query" />
    </details>
  );
}

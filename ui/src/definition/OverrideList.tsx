import { Plus } from "lucide-react";
import { useState } from "react";
import { problemOf } from "../api/client";
import { Button } from "../widgets/Button";
import { TextField } from "../widgets/fields";
import { ErrorNotice } from "../widgets/Notice";
import { Table } from "../widgets/Table";
import { draftOf } from "./draft";
import { overridesIn, patchingOverride } from "./overrides";
import type { DefinitionForm } from "./SettingField";
import { FIELDS, SETTINGS } from "./settings";
import { TableDialog } from "./TableDialog";

/** Every override of a draft. Those of patterns, and of tables that are gone, can be reached only here. */
export function OverrideList({ form }: { form: DefinitionForm }) {
  const [typed, setTyped] = useState("");
  const [edited, setEdited] = useState<string>();
  const overrides = [...overridesIn(form.draft)].map(([key, override]) => ({ key, own: draftOf(override) }));
  return (
    <div className="stack tight">
      {overrides.length > 0 && (
        <Table
          label="Tables with their own settings"
          className="dense short wrapping"
          head={
            <>
              <th>Table or pattern</th>
              <th>Its own settings</th>
              <th className="number">Actions</th>
            </>
          }
        >
          {overrides.map(({ key, own }) => (
            <tr key={key}>
              <th scope="row">
                <code>{key}</code>
              </th>
              <td className="aside">
                {FIELDS.filter((field) => own.has(field))
                  .map((field) => SETTINGS[field].label)
                  .join(", ")}
              </td>
              <td className="number">
                <Button look="bare" aria-label={`Edit ${key}`} onPress={() => setEdited(key)}>
                  Edit
                </Button>
                <Button
                  look="bare"
                  aria-label={`Remove the settings of ${key}`}
                  onPress={() => form.change(patchingOverride(form.draft, key, null))}
                >
                  Remove
                </Button>
              </td>
            </tr>
          ))}
        </Table>
      )}
      {problemOf(form.error)?.field?.startsWith("overrides") && <ErrorNotice error={form.error} />}
      <div className="picker">
        <TextField
          label="Settings for some tables"
          hint="A table's name, or a regular expression such as log_.*"
          value={typed}
          onChange={setTyped}
        />
        <Button icon={Plus} isDisabled={!typed.trim()} onPress={() => setEdited(typed.trim())}>
          Add settings…
        </Button>
      </div>
      {edited !== undefined && (
        <TableDialog
          definition={form.draft}
          ends={form.ends}
          scope={{ key: edited, under: [] }}
          action="Apply"
          onSubmit={(changes) => {
            form.change(changes);
            setTyped("");
            setEdited(undefined);
          }}
          onClose={() => setEdited(undefined)}
        />
      )}
    </div>
  );
}

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { problemOf } from "../api/client";
import type { Sync } from "../api/types";
import { draftOf, patchOf } from "../definition/draft";
import { canBeVerified, endsOf } from "../definition/ends";
import { selectsMany } from "../definition/selection";
import { SettingFields, type DefinitionForm } from "../definition/SettingField";
import { TUNING, type Field } from "../definition/settings";
import { Button } from "../widgets/Button";
import { Card } from "../widgets/Card";
import { FormDialog } from "../widgets/FormDialog";
import { ErrorNotice, Notice } from "../widgets/Notice";
import { withChanges } from "../widgets/useAddressState";
import { patchSync } from "./actions/patchSync";
import { addressOf } from "./address";
import { PositionFields, POSITIONAL } from "./PositionFields";

const KEEPING: Field[] = [
  "name",
  "deletes",
  "target.deletedAtColumn",
  "target.syncedAtColumn",
  "target.shared",
  ...TUNING,
  "source.timeZone",
  "source.columnTypes",
  "source.deadLetterTopic",
  "target.delivery",
  "target.rollSize",
  "target.rollEvery",
];

/** In a sync of many tables, a change of these keeps the positions of the tables that stay. */
const SELECTING: Field[] = ["source.tablePattern", "source.databasePattern", "source.discoveryInterval"];

export function SettingsEditor({ sync }: { sync: Sync }) {
  const navigate = useNavigate();
  // Only what was touched is kept and sent, so another person's change is not undone.
  const [edits, setEdits] = useState<Parameters<DefinitionForm["change"]>[0]>({});
  const [askingOfDeletes, setAskingOfDeletes] = useState(false);
  const ends = endsOf(sync);
  const keeping = selectsMany(sync.source) || ends.from === "kafka" ? [...SELECTING, ...KEEPING] : KEEPING;
  const stored = draftOf(sync);
  const draft = withChanges(stored, edits);
  const patch = patchOf(stored, draft);
  const untouched = Object.keys(patch).length === 0;

  const save = useMutation({
    mutationFn: (reload: boolean) => patchSync(sync.id, patch, reload),
    onSuccess: async (saved, _reload, _result, { client }) => {
      client.setQueryData(["sync", saved.name], saved);
      setEdits({});
      await navigate(addressOf(saved.name, "settings"), { replace: true, preventScrollReset: true });
    },
  });
  const problem = problemOf(save.error);
  const needsReload = problem?.status === 409 && save.variables === false && problem.field !== "name";
  const form: DefinitionForm = {
    draft,
    ends,
    defaults: new URLSearchParams(),
    error: needsReload ? null : save.error,
    change: (changes) => setEdits({ ...edits, ...changes }),
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (patch.deletes === "delete" && canBeVerified(sync)) {
          setAskingOfDeletes(true);
        } else {
          save.mutate(false);
        }
      }}
    >
      <Card title="Edit">
        <SettingFields form={form} fields={keeping} />
        <PositionFields form={form} />
        <ErrorNotice error={form.error} besides={[...keeping, ...POSITIONAL]} />
        {save.isSuccess && untouched && <Notice tone="good" title="Saved." />}
        <div className="row end">
          <Button
            isDisabled={untouched}
            onPress={() => {
              setEdits({});
              save.reset();
            }}
          >
            Discard
          </Button>
          <Button type="submit" look="primary" isDisabled={untouched} isPending={save.isPending}>
            Save
          </Button>
        </div>
      </Card>
      {askingOfDeletes && (
        <FormDialog
          title="Delete rows from the target?"
          action="Save"
          danger
          onSubmit={() => {
            setAskingOfDeletes(false);
            save.mutate(false);
          }}
          onClose={() => setAskingOfDeletes(false)}
        >
          <p>Rows that only the target has will be deleted, including those that left the source long ago.</p>
        </FormDialog>
      )}
      {needsReload && (
        <FormDialog
          title="Forget the position?"
          action="Save and start over"
          danger

          onSubmit={() => save.mutate(true)}
          onClose={save.reset}
        >
          <p>{problem.detail}</p>
          <p>
            The sync would start over from <code>{draft.get("source.startFrom") ?? "earliest"}</code>. Rows that are in
            the target stay there.
          </p>
        </FormDialog>
      )}
    </form>
  );
}

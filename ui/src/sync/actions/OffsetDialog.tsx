import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api, ofSync } from "../../api/client";
import type { Lag, Sync } from "../../api/types";
import { errorAt, TextField } from "../../widgets/fields";
import { FormDialog } from "../../widgets/FormDialog";
import { Notice } from "../../widgets/Notice";
import { Segments } from "../../widgets/Segments";
import { fateOfExtraRows } from "../change/extraRows";
import { LOAD_AGAIN, movesOf } from "./moves";

interface Props {
  sync: Sync;
  lag: Lag | undefined;
  onClose: () => void;
}

export function OffsetDialog({ sync, lag, onClose }: Props) {
  const [chosen, setChosen] = useState(LOAD_AGAIN.id);
  const [value, setValue] = useState(lag?.offset ?? "");
  const moves = movesOf(sync.source);
  const { id, label, effect } = moves.find((one) => one.id === chosen) ?? LOAD_AGAIN;
  const move = useMutation({
    mutationFn: () =>
      answer(api.PUT("/syncs/{id}/offset", { ...ofSync(sync.id), body: { offset: id === "value" ? value : id } })),
    onSuccess: onClose,
  });
  const skips = id !== LOAD_AGAIN.id;
  return (
    <FormDialog
      title={`Move the offset of ${sync.name}`}
      action={label}
      danger
      request={move}
      fields={id === "value" ? ["offset"] : []}
      onSubmit={() => move.mutate()}
      onClose={onClose}
    >
      {moves.length > 1 && (
        <div>
          <Segments label="Where to" value={chosen} options={moves} onChange={setChosen} />
        </div>
      )}
      {id === "value" && (
        <TextField
          label="Go on after"
          hint={`A value of ${String(sync.source.offsetColumn)}.`}
          value={value}
          onChange={setValue}
          error={errorAt("offset", move.error)}
        />
      )}
      <Notice tone="warn" title={effect}>
        {!skips && fateOfExtraRows(sync)}
        {skips && lag?.phase === "LOADING" && "The load is unfinished, and will not be taken up again."}
      </Notice>
    </FormDialog>
  );
}

import type { ChangePreview, TableEffect } from "../../api/types";
import { plural } from "../../text/figures";
import { FormDialog, type Request } from "../../widgets/FormDialog";
import { Notice } from "../../widgets/Notice";
import { Table } from "../../widgets/Table";

export interface Cost extends ChangePreview {
  startFrom: string;
  /** Whether rows that are marked as deleted will be deleted. */
  removesMarked: boolean;
}

interface Props {
  cost: Cost;
  request: Request;
  onSubmit: () => void;
  onClose: () => void;
}

const loses = (effect: TableEffect) => effect.removesRows || effect.overwritesRows || effect.clearsColumns.length > 0;

/** Says what a change does to each table of the target, before it is saved. */
export function ChangeDialog({ cost: { needsReload, tables, startFrom, removesMarked }, ...dialog }: Props) {
  const losing = tables.filter(loses);
  const lossy = losing.length > 0 || removesMarked;
  const targets = new Set(losing.map(({ target }) => target)).size;
  return (
    <FormDialog
      {...dialog}
      title={lossy ? "Remove or overwrite data in the target?" : "Read the source again?"}
      action={lossy ? "Save and change the target" : "Save and read again"}
      danger
      wide={tables.length > 0}
    >
      {targets > 0 && (
        <Notice tone="warn" title={`Data is at stake in ${plural(targets, "table")} of the target.`}>
          Tidemark keeps no copy of what it removes or overwrites.
        </Notice>
      )}
      {removesMarked && <Notice tone="warn" title="Rows that are marked as deleted will be deleted for good." />}
      {needsReload && (tables.length === 0 || startFrom !== "earliest") && (
        <p>
          The sync forgets its position and starts over from <code>{startFrom}</code>. What it reads replaces the rows
          that have the same key.
        </p>
      )}
      {tables.length > 0 && (
        <Table
          label="What the change does to each table"
          className="dense short wrapping"
          head={
            <>
              <th>Table</th>
              <th>Target</th>
              <th>What happens</th>
            </>
          }
        >
          {[...losing, ...tables.filter((effect) => !loses(effect))].map((effect) => (
            <tr key={effect.source}>
              <th scope="row">{effect.source}</th>
              <td>{effect.target}</td>
              <td>
                <Effect effect={effect} />
              </td>
            </tr>
          ))}
        </Table>
      )}
    </FormDialog>
  );
}

function Effect({ effect }: { effect: TableEffect }) {
  const { removesRows, overwritesRows, clearsColumns, leavesColumns, readsAgain } = effect;
  return (
    <>
      <div className="inked bad">
        {removesRows && <p>Rows that the source lacks, or that fail the filter, are deleted or marked as deleted.</p>}
        {overwritesRows && <p>Rows that are there now are overwritten where keys are equal.</p>}
        {clearsColumns.length > 0 && <p>The present values of {clearsColumns.join(", ")} are cleared.</p>}
      </div>
      {leavesColumns.length > 0 && <p>What is already written keeps the values of {leavesColumns.join(", ")}.</p>}
      {readsAgain && <p>The table is read anew, and its rows replace their copies.</p>}
    </>
  );
}

import type { Preview, SyncRequest, TablePreview } from "../api/types";
import type { Ends } from "../definition/ends";
import { plural } from "../text/figures";

interface Props {
  preview: Preview;
  table: TablePreview;
  ends: Ends;
}

/** What the sync would do, step by step. */
export function Outline({ preview, table, ends }: Props) {
  const { definition, tableCount } = preview;
  const { discoveryInterval, mode } = definition.source;
  return (
    <ol className="outline">
      {ends.from === "database" && discoveryInterval && (
        <li>
          Sync {plural(tableCount, "table")}
          {mode !== "once" && `, and look for more every ${discoveryInterval}`}. The rest is shown for the first.
        </li>
      )}
      <Writing preview={preview} table={table} ends={ends} />
      {ends.from === "kafka" ? (
        <Consuming definition={definition} />
      ) : (
        <Polling preview={preview} table={table} ends={ends} />
      )}
    </ol>
  );
}

function Writing({ preview, table, ends }: Props) {
  const { connection, format, delivery, rollEvery } = preview.definition.target;
  const place = (
    <>
      <code>{table.mapping.target}</code> in <code>{connection}</code>
    </>
  );
  const verb = table.targetExists ? "Use the existing" : "Create the";
  switch (ends.into) {
    case "database":
      return (
        <li>
          {verb} table {place}.{table.targetExists && " Rows with the same key are overwritten."}
        </li>
      );
    case "kafka":
      return (
        <li>
          {verb} topic {place}, and send each row as {format}, {delivery?.replaceAll("-", " ")}.
        </li>
      );
    case "files":
      return (
        <li>
          Write {format} files under {place}, and finish them every {rollEvery}.
        </li>
      );
  }
}

function Consuming({ definition: { source, deletes } }: { definition: SyncRequest }) {
  return (
    <>
      <li>
        Read <code>{source.topic ?? source.topicPattern}</code> from its {source.startFrom} record, and look for new
        partitions every {source.discoveryInterval}.
      </li>
      {deletes !== "ignore" && <li>{deletes === "mark" ? "Mark" : "Delete"} the row of each deleted key.</li>}
    </>
  );
}

function Polling({ preview: { definition }, table, ends }: Props) {
  const { source, offsetColumn } = table.mapping;
  const { startFrom, mode } = definition.source;
  const intoTable = ends.into === "database";
  const interval = offsetColumn ? definition.repairEvery : definition.compareEvery;
  return (
    <>
      <li>
        {startFrom === "earliest"
          ? "Load all rows of "
          : startFrom === "latest"
            ? "Leave out the present rows of "
            : `Start after ${String(startFrom)} in `}
        <code>{source}</code>.
      </li>
      {mode === "once" && <li>Finish.</li>}
      {offsetColumn && (
        <li>
          Poll by <code>{offsetColumn}</code> every {definition.pollInterval}.
        </li>
      )}
      {mode !== "once" && interval !== "off" && (
        <li>
          Compare the source with {intoTable ? "the target" : "what was sent"}{" "}
          {interval === "auto"
            ? `all the time, in ${String(definition.sourceBudget)} of one connection's time`
            : `every ${String(interval)}`}
          , and write what differs.
        </li>
      )}
      {definition.deletes !== "ignore" && (
        <li>
          {intoTable
            ? `${definition.deletes === "mark" ? "Mark" : "Delete"} the rows that only the target has.`
            : "Send a delete for each row that has left the source."}
        </li>
      )}
    </>
  );
}

import type { TablePreview } from "../api/types";
import { Table } from "../widgets/Table";

export function SampleRows({ table: { mapping, sampleRows } }: { table: TablePreview }) {
  if (sampleRows.length === 0) {
    return <p className="aside">There are none. The table is empty, or not among the first 20.</p>;
  }
  const names = mapping.columns.map(({ targetName }) => targetName);
  return (
    <Table
      label="Sample rows"
      className="dense short"
      head={names.map((name) => (
        <th key={name}>{name}</th>
      ))}
    >
      {sampleRows.map((row, index) => (
        <tr key={index}>
          {names.map((name) => (
            <td key={name}>{row[name] == null ? <span className="aside">NULL</span> : <code>{row[name]}</code>}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

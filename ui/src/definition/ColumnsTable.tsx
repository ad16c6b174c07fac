import type { TableMapping } from "../api/types";
import { UNKNOWN } from "../text/figures";
import { Badge } from "../widgets/Badge";
import { Table } from "../widgets/Table";

export function ColumnsTable({ mapping, className = "" }: { mapping: TableMapping; className?: string }) {
  return (
    <Table
      label={`Columns of ${mapping.source}`}
      className={`wrapping ${className}`}
      head={
        <>
          <th>Column</th>
          <th>In the source</th>
          <th>In the target</th>
        </>
      }
    >
      {mapping.columns.map((column) => (
        <tr key={column.name}>
          <th scope="row">
            <code>{column.name}</code> <RoleTags mapping={mapping} column={column.name} />{" "}
            {column.looksSecret && <Badge tone="warn">Looks secret</Badge>}
          </th>
          <td>
            <code>{column.sourceType}</code> {column.nullable && <span className="tag">nullable</span>}
          </td>
          <td>
            <code>{column.targetType ?? UNKNOWN}</code> {column.masked && <span className="tag">masked</span>}
            {column.targetName !== column.name && (
              <p className="aside">
                as <code>{column.targetName}</code>
              </p>
            )}
          </td>
        </tr>
      ))}
      {mapping.excludedColumns.map((name) => (
        <tr key={name}>
          <th scope="row">
            <code>{name}</code>
          </th>
          <td className="aside" colSpan={2}>
            Excluded
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function RoleTags({ mapping, column }: { mapping: TableMapping; column: string }) {
  return (
    <>
      {mapping.key.includes(column) && <span className="tag">key</span>}{" "}
      {mapping.offsetColumn === column && <span className="tag">offset</span>}
    </>
  );
}

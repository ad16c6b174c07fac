import { useState } from "react";
import type { TableLag } from "../api/types";
import { count, shownOf, UNKNOWN } from "../text/figures";
import { isFoundBy } from "../text/names";
import { span } from "../text/time";
import { Ago } from "../widgets/Ago";
import { Badge } from "../widgets/Badge";
import { Card } from "../widgets/Card";
import { SearchField } from "../widgets/fields";
import { Table } from "../widgets/Table";
import { inOrderOfConcern, MOST_ROWS } from "./concern";

export function TableLags({ tables }: { tables: readonly TableLag[] }) {
  const [search, setSearch] = useState("");
  const shown = inOrderOfConcern(tables)
    .filter(({ table }) => isFoundBy(table, search))
    .slice(0, MOST_ROWS);
  return (
    <Card title="Tables" aside={<span className="aside">{shownOf(shown.length, tables.length, "table")}</span>}>
      <SearchField label="Search tables" value={search} onChange={setSearch} />
      <Table
        label="Lag of each table"
        className="dense short"
        head={
          <>
            <th>Table</th>
            <th>State</th>
            <th>Equal as of</th>
            <th className="number">Lag</th>
            <th className="number">Rows behind</th>
            <th className="wide-only">Offset</th>
          </>
        }
      >
        {shown.map((lag) => (
          <tr key={lag.table}>
            <th scope="row">
              {lag.table}
              {lag.error && <p className="aside">{lag.error.message}</p>}
            </th>
            <td>
              <State lag={lag} />
            </td>
            <td>{lag.equalAsOf ? <Ago at={lag.equalAsOf} /> : UNKNOWN}</td>
            <td className="number">{span(lag.secondsBehind)}</td>
            <td className="number">{count(lag.rowsBehind, lag.estimated)}</td>
            <td className="wide-only">
              <code>{lag.offset ?? UNKNOWN}</code>
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function State({ lag: { error, phase, load } }: { lag: TableLag }) {
  if (error) {
    return <Badge tone="warn">Waiting</Badge>;
  }
  return phase === "LOADING" ? (
    <Badge tone="busy">Loading{load && ` ${String(load.percentDone)}%`}</Badge>
  ) : (
    <Badge tone="good">Loaded</Badge>
  );
}

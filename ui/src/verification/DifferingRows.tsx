import type { Verification } from "../api/types";
import { useIsAdmin } from "../session/useIsAdmin";
import { count } from "../text/figures";
import { Table } from "../widgets/Table";

const KINDS = {
  MISSING: "Missing from the target",
  CHANGED: "Differs in ",
  EXTRA: "Only in the target",
  OVERLAPPING: "In more than one table",
};

export function DifferingRows({
  verification: { samples, missing, changed, extra, overlapping },
}: {
  verification: Verification;
}) {
  const names = [...new Set(samples.flatMap(({ key }) => Object.keys(key)))];
  const ofMany = samples.some(({ tables }) => tables.length > 0);
  const isAdmin = useIsAdmin();
  const all = missing + changed + extra + overlapping;
  return (
    <div className="stack tight">
      <Table
        label="Rows that differed"
        className="dense short"
        head={
          <>
            {ofMany && <th>Table</th>}
            {names.map((name) => (
              <th key={name}>{name}</th>
            ))}
            <th>Difference</th>
          </>
        }
      >
        {samples.map(({ kind, key, columns, tables }, index) => (
          <tr key={index}>
            {ofMany && <td>{tables.join(", ")}</td>}
            {names.map((name) => (
              <td key={name}>
                <code>{name in key ? (key[name] ?? "NULL") : ""}</code>
              </td>
            ))}
            <td>
              {KINDS[kind]}
              <code>{columns.join(", ")}</code>
            </td>
          </tr>
        ))}
      </Table>
      {names.length === 0 && !isAdmin && <p className="aside">Only an admin sees the keys of these rows.</p>}
      {samples.length < all && (
        <p className="aside">
          {samples.length} of {count(all)} are shown.
        </p>
      )}
    </div>
  );
}

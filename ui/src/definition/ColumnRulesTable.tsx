import { useState } from "react";
import { Input } from "react-aria-components";
import type { ColumnMapping, TableMapping } from "../api/types";
import { shownOf } from "../text/figures";
import { isFoundBy } from "../text/names";
import { Badge } from "../widgets/Badge";
import { SearchField } from "../widgets/fields";
import { Segments } from "../widgets/Segments";
import { Table } from "../widgets/Table";
import { excludes, ruleOf, treatmentOf, withRule, withTreatment } from "./columnRules";
import { RoleTags } from "./ColumnsTable";
import type { DefinitionForm } from "./SettingField";

const TREATMENTS = [
  { id: "copy", label: "Copy" },
  { id: "exclude", label: "Exclude" },
  { id: "hash", label: "Hash" },
  { id: "blank", label: "Blank" },
] as const;

interface Props {
  /** Its defaults are what the table inherits. */
  form: DefinitionForm;
  mapping: TableMapping;
}

/** What becomes of each column of a table. */
export function ColumnRulesTable({ form, mapping }: Props) {
  const [search, setSearch] = useState("");
  const names = [...mapping.columns.map(({ name }) => name), ...mapping.excludedColumns];
  const shown = names.filter((name) => isFoundBy(name, search));
  return (
    <div className="stack tight">
      <div className="spread">
        <SearchField label="Search columns" value={search} onChange={setSearch} />
        <span className="aside">{shownOf(shown.length, names.length, "column")}</span>
      </div>
      <Table
        label="What becomes of each column"
        className="dense short wrapping rules"
        head={
          <>
            <th>Column</th>
            <th>Values</th>
            <th>Name in the target</th>
            <th>Type in the target</th>
          </>
        }
      >
        {shown.map((name) => (
          <Row key={name} form={form} mapping={mapping} name={name} />
        ))}
      </Table>
      <p className="aside">
        A hash is the same for equal values, so joins still work. A blank is NULL.
        {form.ends.into !== "database" && " Records and files that are already written keep their values."}
      </p>
    </div>
  );
}

function Row({ form: { draft, defaults, change }, mapping, name }: Props & { name: string }) {
  const column: ColumnMapping | undefined = mapping.columns.find((one) => one.name === name);
  const treatment = treatmentOf(draft, defaults, name);
  const input = (field: "target.columnNames" | "target.columnTypes", what: string, present?: string | null) => (
    <td>
      {treatment !== "exclude" && (
        <Input
          aria-label={`${what} of ${name} in the target`}
          spellCheck={false}
          placeholder={ruleOf(defaults, field, name) ?? present ?? "Default"}
          value={ruleOf(draft, field, name) ?? ""}
          onChange={(event) => change(withRule(draft, field, name, event.target.value))}
        />
      )}
    </td>
  );
  return (
    <tr>
      <th scope="row">
        <code>{name}</code> <RoleTags mapping={mapping} column={name} />{" "}
        {column?.looksSecret && treatment === "copy" && <Badge tone="warn">Looks secret</Badge>}
        <p className="aside">{column?.sourceType}</p>
      </th>
      <td>
        {excludes(defaults, name) ? (
          <span className="aside">Excluded by the sync or a pattern</span>
        ) : (
          <Segments
            label={`Values of ${name}`}
            value={treatment}
            options={TREATMENTS}
            onChange={(chosen) => change(withTreatment(draft, defaults, name, chosen))}
          />
        )}
      </td>
      {input("target.columnNames", "Name", column?.targetName)}
      {input("target.columnTypes", "Type", column?.targetType)}
    </tr>
  );
}

import { useState } from "react";
import type { SourceTable } from "../api/types";
import { SOURCE_NAMES } from "../definition/selection";
import type { DefinitionForm } from "../definition/SettingField";
import { count, shownOf, UNKNOWN } from "../text/figures";
import { isFoundBy } from "../text/names";
import { Button } from "../widgets/Button";
import { errorAt, SearchField } from "../widgets/fields";
import { Table } from "../widgets/Table";
import { OF_THE_TABLE } from "./ofTheTable";
import { tickedIn, toggling } from "./ticks";

const MOST_ROWS = 200;

interface Props {
  form: DefinitionForm;
  tables: readonly SourceTable[];
  many: boolean;
}

export function TableBrowser({ form, tables, many }: Props) {
  const [search, setSearch] = useState("");
  const { noun, title, one, pattern } = SOURCE_NAMES[form.ends.from];
  const ofDatabase = form.ends.from === "database";
  const chosen = form.draft.get(one);
  const withViews = form.draft.get("source.includeViews") === "true";
  const selectable = tables.filter(({ view }) => withViews || !view).map(({ name }) => name);
  const ticked = many ? tickedIn(form.draft, pattern, selectable) : [chosen];
  const allTicked = ticked.length === selectable.length;
  const pick = (name: string) =>
    form.change(many ? toggling(form.draft, pattern, selectable, name) : { ...OF_THE_TABLE, [one]: name });
  const error = errorAt(one, form.error);
  const found = tables.filter(({ name }) => isFoundBy(name, search));
  const shown = found.filter(({ name }, index) => index < MOST_ROWS || name === chosen);
  return (
    <div className="stack tight">
      <div className="spread">
        <SearchField label={`Search ${noun}s`} value={search} onChange={setSearch} />
        {many && (
          <Button onPress={() => form.change({ [pattern]: allTicked ? "" : ".*", "source.excludeTables": "" })}>
            {allTicked ? "Tick none" : "Tick all"}
          </Button>
        )}
        <span className="aside">
          {many && `${count(ticked.length)} ticked · `}
          {shownOf(shown.length, tables.length, noun)}
        </span>
      </div>
      {tables.length === 0 && (
        <p>
          This account sees no {noun}.{ofDatabase && " Grant it SELECT, or check the database in the URL."}
        </p>
      )}
      {shown.length > 0 && (
        <Table
          label={`${title}s`}
          className="dense short wrapping browser"
          head={
            <>
              <th>{title}</th>
              <th className="number">{ofDatabase ? "Rows" : "Records"}</th>
              {ofDatabase && (
                <>
                  <th className="wide-only">Key</th>
                  <th className="wide-only">Offset column</th>
                </>
              )}
            </>
          }
        >
          {shown.map((table) => (
            <tr key={table.name}>
              <th scope="row">
                <label>
                  <input
                    type={many ? "checkbox" : "radio"}
                    name="table"
                    checked={ticked.includes(table.name)}
                    disabled={many && table.view && !withViews}
                    onChange={() => pick(table.name)}
                  />
                  {table.name}
                  {table.view && <span className="tag">view</span>}
                </label>
              </th>
              <td className="number">{table.view ? UNKNOWN : count(table.estimatedRows, true)}</td>
              {ofDatabase && (
                <>
                  <td className="wide-only">
                    <code>{table.key.join(", ") || UNKNOWN}</code>
                  </td>
                  <td className="wide-only">
                    <code>{table.suggestedOffsetColumn ?? UNKNOWN}</code>
                  </td>
                </>
              )}
            </tr>
          ))}
        </Table>
      )}
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

import { useQuery } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { serviceUrl } from "../api/client";
import { sessionQuery } from "../api/queries";
import type { SyncRequest, TableMapping, TablePreview } from "../api/types";
import { ColumnsTable } from "../definition/ColumnsTable";
import type { Ends } from "../definition/ends";
import { asCurl, asYaml } from "../definition/snippets";
import { inWords } from "../text/codes";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Card } from "../widgets/Card";
import { Code } from "../widgets/Code";
import { ErrorNotice, Notice } from "../widgets/Notice";
import { Outline, OutlineOfMany } from "./Outline";
import { PlannedTables } from "./PlannedTables";
import { SampleRows } from "./SampleRows";
import type { Previewed } from "./usePreview";

interface Props {
  request: SyncRequest | undefined;
  ends: Ends;
  many: boolean;
  preview: Previewed;
  onStart: () => void;
  onEdit: (mapping: TableMapping) => void;
  starting: boolean;
  error: Error | null;
}

export function Plan({ request, ends, many, preview, onStart, onEdit, starting, error }: Props) {
  const [chosen, setChosen] = useState("");
  const table = preview.data?.tables.find(({ mapping }) => mapping.source === chosen) ?? preview.data?.tables[0];
  const verdict = preview.checking ? (
    <Badge tone="busy">Checking</Badge>
  ) : error ? (
    <Badge tone="bad">Refused</Badge>
  ) : (
    table && <Badge tone="good">Ready</Badge>
  );
  return (
    <div className="plan">
      <Card title="Plan" aside={verdict}>
        {!request && (
          <p className="aside">
            Choose a source and a target. Tidemark then checks both and shows what it would do. Nothing is written until
            you start.
          </p>
        )}
        {request && preview.data && table && !preview.error && (
          <>
            {many && (
              <>
                <OutlineOfMany preview={preview.data} />
                <PlannedTables preview={preview.data} chosen={table} onChoose={setChosen} onEdit={onEdit} />
                <h3>{table.mapping.source}</h3>
              </>
            )}
            <Outline preview={preview.data} table={table} ends={ends} />
            {preview.data.warnings.length > 0 && (
              <Notice
                tone="warn"
                title={[...new Set(preview.data.warnings.map(({ code }) => inWords(code)))].join(" · ")}
              />
            )}
            <Details request={request} table={table} ends={ends} />
          </>
        )}
        <ErrorNotice error={error} />
        <div className="row end">
          {preview.error && (
            <Button icon={RotateCw} onPress={preview.checkAgain}>
              Check again
            </Button>
          )}
          <Button look="primary" isDisabled={!request} isPending={starting} onPress={onStart}>
            Start the sync
          </Button>
        </div>
      </Card>
    </div>
  );
}

function Details({ request, table, ends }: { request: SyncRequest; table: TablePreview; ends: Ends }) {
  const creation = ends.into === "database" ? "DDL" : "Target";
  const needsToken = useQuery(sessionQuery).data?.authenticationRequired ?? false;
  const panels: Record<string, ReactNode> = {
    Columns: <ColumnsTable mapping={table.mapping} className="dense short" />,
    "Sample rows": <SampleRows table={table} />,
    ...(table.targetDdl ? { [creation]: <Code label={creation}>{table.targetDdl}</Code> } : {}),
    curl: <Code label="curl">{asCurl(request, serviceUrl, needsToken)}</Code>,
    YAML: <Code label="YAML">{asYaml(request)}</Code>,
  };
  return (
    <Tabs className="stack">
      <TabList className="tabs" aria-label="Details">
        {Object.keys(panels).map((name) => (
          <Tab key={name} id={name}>
            {name}
          </Tab>
        ))}
      </TabList>
      {Object.entries(panels).map(([name, panel]) => (
        <TabPanel key={name} id={name}>
          {panel}
        </TabPanel>
      ))}
    </Tabs>
  );
}

import { draftOf, fitted, requestOf } from "../definition/draft";
import { endsOf } from "../definition/ends";
import { asYaml } from "../definition/snippets";
import { useIsAdmin } from "../session/useIsAdmin";
import { Card } from "../widgets/Card";
import { Code } from "../widgets/Code";
import { SettingsEditor } from "./SettingsEditor";
import { useSync } from "./useSync";

export function SettingsTab() {
  const { sync } = useSync();
  const isAdmin = useIsAdmin();
  return (
    <div className={isAdmin ? "settings" : ""}>
      {isAdmin && <SettingsEditor />}
      <Card title="Definition">
        <Code label="Definition as YAML">{asYaml(requestOf(fitted(draftOf(sync), endsOf(sync))))}</Code>
        <p className="aside">The whole definition, for a repository or a script.</p>
      </Card>
    </div>
  );
}

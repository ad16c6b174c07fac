import { useState } from "react";
import type { Fault, Lag, Sync } from "../api/types";
import { inLabels } from "../definition/labels";
import { WarningText } from "../definition/Warnings";
import { differs, urgentOf } from "../health/health";
import { useIsAdmin } from "../session/useIsAdmin";
import { inWords } from "../text/codes";
import { ConfirmDeletes } from "../verification/ConfirmDeletes";
import { differencesIn } from "../verification/outcome";
import { RepairDialog } from "../verification/RepairDialog";
import { Ago } from "../widgets/Ago";
import { Button } from "../widgets/Button";
import { Notice } from "../widgets/Notice";

/** What needs a person, each with the action that answers it. */
export function Troubles({ sync, lag }: { sync: Sync; lag: Lag | undefined }) {
  const [repairing, setRepairing] = useState(false);
  const isAdmin = useIsAdmin();
  const verdict = sync.lastVerification;
  return (
    <>
      {sync.error && <Failure fault={sync.error} failed={sync.state === "FAILED"} />}
      {verdict && differs(lag) && (
        <Notice
          tone="bad"
          title="The target differs from the source."
          action={isAdmin && sync.source.mode !== "once" && <Button onPress={() => setRepairing(true)}>Repair…</Button>}
        >
          Verified <Ago at={verdict.startedAt} />: {differencesIn(verdict)}.
        </Notice>
      )}
      {urgentOf(sync.warnings, lag).map((warning) => (
        <Notice
          key={warning.code + warning.message}
          tone="warn"
          title={inWords(warning.code)}
          action={isAdmin && warning.code === "DELETES_HELD" && <ConfirmDeletes sync={sync} warning={warning} />}
        >
          <WarningText warning={warning} />
        </Notice>
      ))}
      {repairing && <RepairDialog sync={sync} onClose={() => setRepairing(false)} />}
    </>
  );
}

function Failure({ fault, failed }: { fault: Fault; failed: boolean }) {
  return (
    <Notice tone={failed ? "bad" : "warn"} title={inLabels(fault.message)}>
      <p>{inLabels(fault.mend)}</p>
      <p className="aside">
        <code>{fault.code}</code> ·{" "}
        {failed ? "The sync keeps its position and waits to be resumed." : "Tidemark keeps trying."}
      </p>
    </Notice>
  );
}

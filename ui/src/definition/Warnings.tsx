import type { Warning } from "../api/types";
import { inWords } from "../text/codes";
import { Notice } from "../widgets/Notice";

export function Warnings({ warnings }: { warnings: readonly Warning[] }) {
  return (
    <div className="stack tight">
      {warnings.map((warning) => (
        <Notice
          key={warning.code + warning.message}
          tone={warning.code === "TABLES_SKIPPED" ? "warn" : "quiet"}
          title={inWords(warning.code)}
        >
          {warning.message}
        </Notice>
      ))}
    </div>
  );
}

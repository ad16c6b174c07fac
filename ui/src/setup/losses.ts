import type { Preview, Warning } from "../api/types";

/** The warnings about rows that are in the target already, and that a new sync would cost. */
export function lossesIn({ warnings }: Preview): Warning[] {
  return warnings.filter(({ code }) => code === "ROWS_WILL_BE_REMOVED" || code === "ROWS_WILL_BE_OVERWRITTEN");
}

import type { Lag, Sync, SyncState, Warning } from "../api/types";
import type { Tone } from "../widgets/Badge";

export interface Health {
  label: string;
  tone: Tone;
  group: "trouble" | "active" | "paused" | "finished";
}

/** The worst comes first. */
const HEALTHS = {
  FAILED: { label: "Failed", tone: "bad", group: "trouble" },
  DIFFERS: { label: "Differs", tone: "bad", group: "trouble" },
  RECOVERING: { label: "Recovering", tone: "warn", group: "trouble" },
  SILENT: { label: "Not reporting", tone: "warn", group: "trouble" },
  BEHIND: { label: "Behind", tone: "warn", group: "trouble" },
  DEGRADED: { label: "Needs attention", tone: "warn", group: "trouble" },
  PAUSING: { label: "Pausing", tone: "quiet", group: "paused" },
  PAUSED: { label: "Paused", tone: "quiet", group: "paused" },
  RESTING: { label: "Resting", tone: "quiet", group: "active" },
  STARTING: { label: "Starting", tone: "busy", group: "active" },
  LOADING: { label: "Loading", tone: "busy", group: "active" },
  RUNNING: { label: "Running", tone: "good", group: "active" },
  FINISHED: { label: "Finished", tone: "quiet", group: "finished" },
} satisfies Record<SyncState | "DIFFERS" | "SILENT" | "BEHIND" | "DEGRADED" | "LOADING" | "RESTING", Health>;

const WORST_FIRST: Health[] = Object.values(HEALTHS);

type Judged = Pick<Lag, "state" | "health" | "phase" | "sampledAt">;

/** Puts the service's verdict into words. One that was given in another state than the sync's is out of date. */
export function healthOf(state: SyncState, lag: Judged | undefined, restsUntil?: string | null): Health {
  if (restOf({ state, restsUntil })) {
    return HEALTHS.RESTING;
  }
  if (lag?.state !== state) {
    return HEALTHS[state === "RUNNING" ? "STARTING" : state];
  }
  switch (lag.health.status) {
    case "BEHIND":
      return HEALTHS.BEHIND;
    case "DEGRADED":
      return differs(lag) ? HEALTHS.DIFFERS : HEALTHS.DEGRADED;
    case "UNKNOWN":
      return state === "RUNNING" && lag.sampledAt ? HEALTHS.SILENT : HEALTHS.STARTING;
    default:
      return state === "RUNNING" && lag.phase === "LOADING" ? HEALTHS.LOADING : HEALTHS[state];
  }
}

/** Until when a sync rests for its schedule. The service calls such a sync paused. */
export function restOf({ state, restsUntil }: Pick<Sync, "state" | "restsUntil">): string | undefined {
  return (state === "PAUSED" || state === "PAUSING") && restsUntil ? restsUntil : undefined;
}

export function isBehind(lag: Pick<Lag, "health">): boolean {
  return lag.health.status === "BEHIND";
}

/** Whether a verification found differences that no repair has mended since. */
export function differs(lag: Pick<Lag, "health"> | undefined): boolean {
  return lag?.health.causes.includes("TARGET_DIFFERS") ?? false;
}

/** The warnings that need a person. The others tell the limits of a choice. */
export function urgentOf(warnings: readonly Warning[], lag: Pick<Lag, "health"> | undefined): Warning[] {
  return warnings.filter(({ code }) => lag?.health.causes.includes(code));
}

export function worstFirst(a: Health, b: Health): number {
  return WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b);
}

import { expect, test } from "@playwright/test";
import type { Lag } from "../../src/api/types";
import { healthOf, urgentOf } from "../../src/health/health";

function judged(status: Lag["health"]["status"], causes: string[] = []) {
  return {
    state: "RUNNING",
    phase: "TAILING",
    sampledAt: "2025-03-01T08:00:00Z",
    health: { status, reason: "", causes },
  } as const;
}

test("a sync is in trouble only if the service says so", () => {
  expect(healthOf("RUNNING", judged("HEALTHY")).label).toBe("Running");
  expect(healthOf("RUNNING", { ...judged("HEALTHY"), phase: "LOADING" }).label).toBe("Loading");
  expect(healthOf("RUNNING", judged("BEHIND")).label).toBe("Behind");
  expect(healthOf("RUNNING", judged("UNKNOWN")).label).toBe("Not reporting");
  expect(healthOf("RUNNING", judged("DEGRADED", ["DELETES_HELD"])).label).toBe("Needs attention");
  expect(healthOf("RUNNING", judged("DEGRADED", ["TARGET_DIFFERS"])).label).toBe("Differs");
});

test("a verdict from before a change of state does not show", () => {
  expect(healthOf("PAUSED", judged("BEHIND")).group).toBe("paused");
});

test("a sync that rests for its schedule is not called paused, and a failure still shows", () => {
  expect(healthOf("PAUSED", undefined, "2030-01-01T22:00:00Z").label).toBe("Resting");
  expect(healthOf("FAILED", undefined, "2030-01-01T22:00:00Z").label).toBe("Failed");
});

test("a warning is urgent if the verdict names it", () => {
  const warnings = ["DELETES_NOT_SEEN", "DELETES_HELD"].map((code) => ({ code, message: "", tables: [] }));
  expect(urgentOf(warnings, judged("DEGRADED", ["DELETES_HELD"]))).toEqual([warnings[1]]);
});

import { expect, test } from "@playwright/test";
import { readingsOf } from "../../src/health/history";
import { scaleOfSeconds } from "../../src/sync/scales";
import { span } from "../../src/text/time";

test("a length of time shows its two largest units", () => {
  const seconds = [null, 0, 0.44, 9.96, 59.6, 61, 3599.9, 3660, 93_000];
  expect(seconds.map(span)).toEqual(["–", "0s", "0.4s", "10s", "1m", "1m 1s", "1h", "1h 1m", "1d 1h"]);
});

test("a scale reaches the peak in round steps", () => {
  expect(scaleOfSeconds(0)).toEqual([0, 1, 2, 3, 4]);
  expect(scaleOfSeconds(200)).toEqual([0, 60, 120, 180, 240]);
  expect(scaleOfSeconds(5 * 86_400).at(-1)).toBe(8 * 86_400);
});

test("no line is drawn across an outage", () => {
  const points = [0, 15, 600].map((second) => ({ at: new Date(second * 1000).toISOString(), rowsPerSecond: 1 }));
  expect(readingsOf(points, "rowsPerSecond", 3_600_000).map(({ value }) => value)).toEqual([1, 1, null, 1]);
});

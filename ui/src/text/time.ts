import { UNKNOWN } from "./figures";

const UNITS = { d: 86_400, h: 3600, m: 60, s: 1 };
const clockFormat = new Intl.DateTimeFormat("en", { timeStyle: "short", hourCycle: "h23" });
const momentFormat = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });

/** A length of time in its two largest units. */
export function span(seconds: number | null | undefined): string {
  if (seconds == null) {
    return UNKNOWN;
  }
  if (seconds < 10) {
    return `${Math.round(Math.max(0, seconds) * 10) / 10}s`;
  }
  const total = Math.round(seconds);
  const [large, small] =
    total >= UNITS.d ? (["d", "h"] as const) : total >= UNITS.h ? (["h", "m"] as const) : (["m", "s"] as const);
  return [`${Math.floor(total / UNITS[large])}${large}`, `${Math.floor((total % UNITS[large]) / UNITS[small])}${small}`]
    .filter((part) => !part.startsWith("0"))
    .join(" ");
}

export function secondsBetween(start: string | number, end: string | number): number {
  return (new Date(end).getTime() - new Date(start).getTime()) / 1000;
}

export function ago(at: string | number, now: number): string {
  const seconds = secondsBetween(at, now);
  return seconds < 2 ? "just now" : `${span(Math.floor(seconds)).replace(/ .*/, "")} ago`;
}

export const clock = (at: number) => clockFormat.format(at);
export const moment = (at: string | number) => momentFormat.format(new Date(at));

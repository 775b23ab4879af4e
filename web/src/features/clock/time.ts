/** Formats times and durations in the browser's time zone. All times are Unix seconds. */

import type { Schemas } from "../../api/types.ts";

export type Due = Schemas["OrdersDue"] | Schemas["TurnDue"];

export const DAY = 86_400;
export function secondsLeft(due: Due, now: number): number {
  return Math.max(0, Math.floor(due.ends - (due.paused_at ?? now)));
}

/** "4:05" under an hour, then "3 h 20 min", then "2 d 3 h". */
export function span(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function format(instant: number, parts: Intl.DateTimeFormatOptions): string {
  return new Date(instant * 1000).toLocaleString(undefined, parts);
}

const TIME = { hour: "numeric", minute: "2-digit" } as const;

/** A short date and time: the weekday if it is within six days, or else the day and month. */
export function briefly(instant: number, now: number): string {
  const day = instant - now < 6 * DAY
    ? { weekday: "short" } as const
    : { day: "numeric", month: "short" } as const;
  return format(instant, { ...day, ...TIME });
}

export function inFull(instant: number): string {
  const day = { weekday: "long", day: "numeric", month: "long" } as const;
  return format(instant, { ...day, ...TIME, timeZoneName: "short" });
}

export function weekly(first: number, timeZone: string): string {
  try {
    return `${format(first, { weekday: "long", ...TIME, timeZone })} in ${timeZone}`;
  } catch {
    return `week in ${timeZone}`; // The server may know a zone that this browser does not.
  }
}

/** The first of a weekly series that is still to come, at its time of day in this browser's zone. */
export function nextWeekly(first: number, now: number): number {
  const date = new Date(first * 1000);
  while (date.getTime() / 1000 <= now) date.setDate(date.getDate() + 7);
  return date.getTime() / 1000;
}

export function ownZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** A time in the format of a `datetime-local` input. */
export function asTyped(instant: number): string {
  const ahead = -new Date(instant * 1000).getTimezoneOffset() * 60;
  return new Date((instant + ahead) * 1000).toISOString().slice(0, 16);
}

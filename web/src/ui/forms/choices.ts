/** Builds the [id, label] lists that choice fields offer, and toggles what is chosen. */

import { titled } from "../words.ts";

/** The records of a table as choices, sorted by name. */
export function named(table: Record<string, { name: string }>): [string, string][] {
  return choicesOf(table, ({ name }) => name).sort((a, b) => a[1].localeCompare(b[1]));
}

/** The records of a table as choices, in the table's order. */
export function choicesOf<T>(table: Record<string, T>, label: (record: T) => string) {
  return Object.entries(table).map(([id, record]): [string, string] => [id, label(record)]);
}

export function labelled<T extends string>(ids: readonly T[]): [T, string][] {
  return ids.map((id) => [id, titled(id)]);
}

export function toggled<T>(items: readonly T[], item: T, present = !items.includes(item)): T[] {
  const others = items.filter((other) => other !== item);
  return present ? [...others, item] : others;
}

/** A stored choice if it is still offered, or else the first choice. */
export function stillOffered<T>(choice: T, offered: readonly (readonly [T, string])[]): T {
  return offered.some(([id]) => id === choice) ? choice : offered[0]?.[0];
}

/** Diffs and merges JSON documents. `undefined` means absent, and `null` is a value. */

import type { Json } from "../../../ui/forms/record.ts";

export interface Edit {
  path: string[];
  was: unknown;
  value: unknown;
}

function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const own = (object: Json, key: string) => Object.hasOwn(object, key) ? object[key] : undefined;

function keysOf(...objects: Json[]): string[] {
  const present = (object: Json) => Object.keys(object).filter((key) => object[key] !== undefined);
  return [...new Set(objects.flatMap(present))];
}

export function equal(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((item, n) => equal(item, other[n]));
  }
  return isObject(one) && isObject(other) &&
    keysOf(one, other).every((key) => equal(own(one, key), own(other, key)));
}

/** Whether editing key by key, which adds new keys last, gives the key order of `after`. */
function keepsOrder(before: Json, after: Json): boolean {
  return equal(keysOf(before, after).filter((key) => own(after, key) !== undefined), keysOf(after));
}

/** The edits that turn `before` into `after`. No path is longer than `depth`. */
export function edits(before: Json, after: Json, depth = 16, outer: string[] = []): Edit[] {
  return keysOf(before, after).flatMap((key) => {
    const [path, was, value] = [[...outer, key], own(before, key), own(after, key)];
    if (was === value) return [];
    if (!isObject(was) || !isObject(value) || path.length === depth) {
      return equal(was, value) ? [] : [{ path, was, value }];
    }
    const inOrder = key === "pictures" || keepsOrder(was, value);
    return inOrder ? edits(was, value, depth, path) : [{ path, was, value }];
  });
}

/** Applies edits to a copy of a document: their new `value`s, or their old ones with "was". */
export function applied(document: Json, made: Edit[], end: "value" | "was"): Json {
  const result = { ...document };
  const copies = new Set<unknown>([result]);
  for (const edit of made) {
    let holder = result;
    for (const step of edit.path.slice(0, -1)) {
      if (!copies.has(holder[step])) copies.add(holder[step] = { ...holder[step] as Json });
      holder = holder[step] as Json;
    }
    holder[edit.path.at(-1)!] = edit[end];
  }
  return result;
}

/** The scenario's lists that merge as sets, each with a function that identifies an item. */
const IDENTITIES = new Map<string, (item: Json) => string>([
  ["features", (feature) => JSON.stringify(feature?.at)],
  ["relations", (pact) => JSON.stringify([pact?.factions].flat().sort())],
  ...["zones", "area", "neighbors", "closed", "bridged", "tags"].map((name) =>
    [name, JSON.stringify] as const
  ),
]);

/** A three-way merge. In a conflict, `theirs` wins and `onClash` is called. */
export function merged<T>(base: T, ours: T, theirs: T, onClash = () => {}): T {
  function merge(name: string, ...versions: unknown[]): unknown {
    const [base, ours, theirs] = versions;
    if (equal(base, theirs)) return ours;
    if (isObject(ours) && isObject(theirs)) {
      const tables = [isObject(base) ? base : {}, ours, theirs];
      const entries = keysOf(theirs, ours).map((key) => [
        key,
        merge(key, ...tables.map((table) => own(table, key))),
      ]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (equal(base, ours) || equal(ours, theirs)) return theirs;
    if (versions.every(Array.isArray)) {
      const identity = IDENTITIES.get(name);
      if (identity) {
        const keyed = (list: Json[]) =>
          Object.fromEntries(list.map((item) => [identity(item), item]));
        return Object.values(merge("", ...versions.map(keyed)) as Json);
      }
      if (name === "terrain" && haveOneSize(versions)) {
        return versions[0].map((row: string, y) =>
          row.split("").map((_, x) => merge("", ...versions.map((rows) => rows[y][x]))).join("")
        );
      }
    }
    onClash();
    return theirs;
  }
  return merge("", base, ours, theirs) as T;
}

function haveOneSize(boards: unknown[][]): boolean {
  const widths = boards.map((rows) =>
    rows.map((row) => typeof row === "string" ? row.length : NaN)
  );
  return widths.every((rows) => rows.every(Number.isFinite) && equal(rows, widths[0]));
}

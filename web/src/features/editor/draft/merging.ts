/** Diffs and merges JSON documents. `undefined` means absent, and `null` is a value. */

import type { Json } from "../../../ui/forms/record.ts";
import type { Plan } from "./changes.ts";

const SHIFTS = [-3, -2, -1, 0, 1, 2, 3];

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

/** A three-way merge. In a conflict, `theirs` wins and `onClash` is given the path. */
export function merged<T>(base: T, ours: T, theirs: T, onClash = (_path: string[]) => {}): T {
  /** `isInList` is true within a list's item, whose fields are left out of `path`. */
  function merge(path: string[], isInList: boolean, ...versions: unknown[]): unknown {
    const [base, ours, theirs] = versions;
    const name = isInList ? "" : path.at(-1) ?? "";
    if (equal(base, theirs)) return ours;
    // The squares of a board that one side has shifted no longer match the other side's.
    const isOutOfLine = path.length === 2 && path[0] === "battles" && versions.every(isObject) &&
      !equal(ours, theirs) && isPaintedAndShifted(versions[0], versions[1], versions[2]);
    if (isObject(ours) && isObject(theirs) && !isOutOfLine) {
      const tables = [isObject(base) ? base : {}, ours, theirs];
      const entries = keysOf(theirs, ours).map((key) => [
        key,
        merge(
          isInList ? path : [...path, key],
          isInList,
          ...tables.map((table) => own(table, key)),
        ),
      ]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (equal(base, ours) || equal(ours, theirs)) return theirs;
    if (versions.every(Array.isArray)) {
      const identity = IDENTITIES.get(name);
      if (identity) {
        const keyed = (list: Json[]) =>
          Object.fromEntries(list.map((item) => [identity(item), item]));
        return Object.values(merge(path, true, ...versions.map(keyed)) as Json);
      }
      if (name === "terrain" && haveOneSize(versions)) {
        return versions[0].map((row: string, y) =>
          row.split("").map((_, x) => merge(path, true, ...versions.map((rows) => rows[y][x])))
            .join("")
        );
      }
    }
    onClash(path);
    return theirs;
  }
  return merge([], false, base, ours, theirs) as T;
}

/** All that is on a board's squares, as sorted text, with each square moved by `dx` and `dy`. */
function marksOf(plan: Json, dx = 0, dy = 0): string {
  const { terrain = [], features = [], initiator, defender } = plan as Partial<Plan>;
  const squares = [
    ...terrain.flatMap((row, y) =>
      [...row].flatMap((mark, x) => mark === "." ? [] : [{ mark, at: [x, y] }])
    ),
    ...features.map(({ kind, at }) => ({ mark: kind, at })),
    ...[initiator, defender].flatMap((side, n) =>
      [...side?.zones ?? [], ...side?.area ?? []].map((at) => ({ mark: n, at }))
    ),
  ];
  return squares.map(({ mark, at: [x, y] }) => `${x + dx} ${y + dy} ${mark}`).sort().join();
}

/** Whether both versions changed a board's squares, and one did so by shifting them all. */
function isPaintedAndShifted(base: Json, ...versions: Json[]): boolean {
  const [before, ...marks] = [base, ...versions].map((plan) => marksOf(plan));
  return !marks.includes(before) &&
    SHIFTS.some((dx) => SHIFTS.some((dy) => marks.includes(marksOf(base, dx, dy))));
}

function haveOneSize(boards: unknown[][]): boolean {
  const widths = boards.map((rows) =>
    rows.map((row) => typeof row === "string" ? row.length : NaN)
  );
  return widths.every((rows) => rows.every(Number.isFinite) && equal(rows, widths[0]));
}

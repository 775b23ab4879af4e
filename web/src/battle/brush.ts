import { signal } from "@preact/signals";
import type { SideName, Square } from "../api/types.ts";
import { includes, same } from "./geometry.ts";
import type { Table } from "./table.ts";

/** While one is in hand, it decides what picking a square does. */
export interface Brush {
  title: string;
  hint: string;
  /** Those to light up. */
  squares?(): Square[];
  /** It is put down after one use. */
  once?: boolean;
  /** Says whether it took. */
  use(at: Square): boolean | Promise<boolean>;
  /** For a brush whose squares count only when they are saved. */
  save?(): Promise<boolean>;
}

/** The GM's, for a side's zones or for the area that it deploys in. */
export function marking(table: Table, side: SideName, what: "zones" | "area"): Brush {
  const marked = signal(table.battle.sides[side][what]);
  return {
    title: `${what === "zones" ? "Zones" : "Deployment area"} of ${table.sideName(side)}`,
    hint: "Pick squares to add or remove them." +
      (what === "area" ? " With none, there is no limit." : ""),
    squares: () => marked.value,
    use(at) {
      const others = marked.value.filter((it) => !same(it, at));
      marked.value = includes(marked.value, at) ? others : [...others, at];
      return true;
    },
    save: () => table.send({ type: "arrange", side, [what]: marked.value }),
  };
}

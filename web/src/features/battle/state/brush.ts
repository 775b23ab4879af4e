import type { SideName, Square } from "../../../api/types.ts";
import { includes, same, SIDES } from "../../../graphics/board/geometry.ts";
import type { BattleStore } from "./store.ts";

/** While one is in hand, it decides what picking a square does. */
export interface Brush {
  title: string;
  hint: string;
  /** Those to light up. */
  squares?(): Square[];
  /** It is put down after one use. */
  once?: boolean;
  /** Whether play has moved past what it is for. It is then put down. */
  hasLapsed?(): boolean;
  /** Says whether it took. */
  use(at: Square): boolean | Promise<boolean>;
  /** For a brush whose squares count only when they are saved. */
  save?(): Promise<boolean>;
  /** Forgets the squares that were not saved. */
  discard?(): void;
}

const MARKABLE = ["zones", "area"] as const;
type Markable = typeof MARKABLE[number];

function unsaved(store: BattleStore, side: SideName, what: Markable) {
  return store.session.stored<Square[] | null>(`marked ${store.id} ${side} ${what}`, null);
}

/** The GM's, for a side's zones or for the area that it deploys in. */
export function marking(store: BattleStore, side: SideName, what: Markable): Brush {
  const marked = unsaved(store, side, what);
  const squares = () => marked.value ?? store.battle.sides[side][what];
  return {
    title: `${what === "zones" ? "Zones" : "Deployment area"} of ${store.sideName(side)}`,
    hint: "Pick squares to add or remove them." +
      (what === "area" ? " With none, there is no limit." : ""),
    squares,
    hasLapsed: () => what === "area" && store.battle.stage !== "setup",
    use(at) {
      const others = squares().filter((square) => !same(square, at));
      marked.value = includes(squares(), at) ? others : [...others, at];
      return true;
    },
    save: () => store.send({ type: "arrange", side, [what]: squares() }, { resets: [marked] }),
    discard: () => marked.reset(),
  };
}

/** The marking that the GM left the page in the middle of. */
export function unfinishedMarking(store: BattleStore): Brush | undefined {
  for (const side of SIDES) {
    const what = MARKABLE.find((what) => unsaved(store, side, what).value);
    if (what) return marking(store, side, what);
  }
}

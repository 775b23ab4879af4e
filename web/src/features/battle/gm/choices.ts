import type { SideName } from "../../../api/types.ts";
import type { BattleModel } from "../state/model.ts";
import { SIDES } from "../../../graphics/board/geometry.ts";

export function champions({ battle, view }: BattleModel): [string, string][] {
  return battle.order.map((id) => [id, view.champions[id].name]);
}

/** A kept choice may name what is gone. The first on offer then takes its place. */
export function stillOffered<T>(choice: T, offered: readonly (readonly [T, string])[]): T {
  return offered.some(([id]) => id === choice) ? choice : offered[0]?.[0];
}

export function sides(model: BattleModel): [SideName, string][] {
  return SIDES.map((side) => [side, model.sideName(side)]);
}

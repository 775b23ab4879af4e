import type { SideName } from "../../../api/types.ts";
import { SIDES } from "../../../graphics/board/geometry.ts";
import type { BattleModel } from "../state/model.ts";

export function champions({ battle, view }: BattleModel): [string, string][] {
  return battle.order.map((id) => [id, view.champions[id].name]);
}

export function sides(model: BattleModel): [SideName, string][] {
  return SIDES.map((side) => [side, model.sideName(side)]);
}

import type { SideName } from "../../api/types.ts";
import type { Field } from "../field.ts";
import { SIDES } from "../geometry.ts";

export function champions({ battle, view }: Field): [string, string][] {
  return battle.order.map((id) => [id, view.champions[id].name]);
}

export function sides(field: Field): [SideName, string][] {
  return SIDES.map((side) => [side, field.sideName(side)]);
}

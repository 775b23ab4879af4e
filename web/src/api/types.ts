/** Short names for the types that are generated from the OpenAPI document. */

import type { components } from "./schema.d.ts";

export type Schemas = components["schemas"];

export type View = Schemas["View"];
export type GameEvent = Schemas["Page"]["events"][number];
export type Player = Schemas["Player"];
export type Actor = Schemas["Actor"];
export type Unit = Schemas["Unit"];
export type Scenario = Schemas["Scenario-Output"];
export type Terrain = Schemas["Terrain-Output"];

export type Battle = Schemas["Battle"];
export type Fighter = Schemas["Fighter"];
export type Square = Fighter["at"];
export type Facing = Fighter["facing"];
export type Condition = Fighter["conditions"][number];
export type SideName = Schemas["Muster"]["side"];
export type Status = Schemas["Muster"]["status"];
export type Odds = Schemas["Odds"];
export type Option = Schemas["Option"];
export type Options = Schemas["CurrentOptions"];
export type Ability = Schemas["Hindrance"]["ability"];
export type BattleCommand = import("./schema.d.ts").operations["post_battle_command"][
  "requestBody"
]["content"]["application/json"];

export interface Snapshot {
  type: "snapshot";
  seq: number;
  seat: Player;
  view: View;
  events: GameEvent[];
  next?: number;
}

export interface Update {
  type: "update";
  seq: number;
  events: GameEvent[];
  patch: object;
}

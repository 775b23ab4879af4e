/** Words and signs for what the server names. */

import type { Formation, Phase, Province, Schemas } from "../api/types.ts";
import type { Badge } from "../game/Counter.tsx";
import { counted, titled } from "../words.ts";

export const PHASES: Phase[] = ["planning", "execution", "resolution", "narration"];

export const SKILLS: Schemas["CallCheck"]["skill"][] = [
  "morale",
  "discipline",
  "tactics",
  "navigation",
  "investigation",
  "intelligence",
  "engineering",
  "industry",
  "logistics",
  "science",
  "medical",
  "computers",
  "diplomacy",
  "influence",
  "culture",
];

export function states(formation: Partial<Formation>): (Badge & { text: string })[] {
  const { stance, hidden, shaken, out_of_supply, watching } = formation;
  return [
    stance === "dug_in" && { sign: "∪", tone: "tired", text: "Dug in" },
    stance === "entrenched" && { sign: "⊔", tone: "tired", text: "Entrenched" },
    hidden && { sign: "◌", tone: "afraid", text: "Hidden" },
    shaken && { sign: "!", tone: "bad", text: "Shaken" },
    !!watching?.length && { sign: "◎", tone: "tired", text: "Standing ready" },
    !!out_of_supply &&
    { sign: "∅", tone: "bad", text: `Out of supply for ${counted(out_of_supply, "cycle")}` },
  ].filter((state) => !!state);
}

export function features(province: Province): string[] {
  return [
    province.terrain,
    province.works,
    province.ruins && "ruins",
    province.hub && (province.blockaded ? `${province.hub}, blockaded` : province.hub),
    province.impassable ? "impassable" : province.cost > 1 && `costs ${province.cost} to enter`,
  ].filter((feature) => !!feature).map((feature) => titled(feature as string));
}

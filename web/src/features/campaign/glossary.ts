import type { Formation, Province } from "../../api/types.ts";
import type { Badge } from "../../graphics/Counter.tsx";
import { counted, titled } from "../../ui/words.ts";

/** Labels for who can read a note. */
export const READERS = { gm: "GM only", faction: "GM and faction", everyone: "Everyone" };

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

export function holder({ owner }: Province, factions: Record<string, { name: string }>): string {
  return owner ? `Held by ${factions[owner].name}` : "Unowned";
}

export function attacks(order: { actions?: { type: string }[] }): boolean {
  return Boolean(order.actions?.some((action) => action.type === "attack"));
}

/** Labels, symbols and help text for a battle. Modifiers come from the game's house rules. */

import type { Condition, Status, Terrain } from "../../api/types.ts";

export const CONDITIONS: Record<Condition, { sign: string; tone: string; note: string }> = {
  diminished: { sign: "½", tone: "bad", note: "It checks morale whenever it takes damage." },
  broken: { sign: "⚑", tone: "bad", note: "It flees when its turn comes, and cannot retaliate." },
  winded: { sign: "≈", tone: "tired", note: "A rest ends it." },
  debilitated: { sign: "≋", tone: "tired", note: "It cannot force march. A rest makes it Winded." },
  unsettled: { sign: "?", tone: "afraid", note: "A rest ends it." },
  wavering: { sign: "!", tone: "afraid", note: "It must pass a morale check to attack." },
  terrorized: { sign: "!!", tone: "afraid", note: "It cannot attack, and may break on its turn." },
  encouraged: { sign: "+", tone: "good", note: "" },
  inspired: { sign: "★", tone: "good", note: "" },
  pursuing: { sign: "»", tone: "tired", note: "It ran after a Shattered enemy." },
  charged: { sign: "↯", tone: "tired", note: "It is in disorder after its charge." },
  braced: {
    sign: "Λ",
    tone: "good",
    note: "It retaliates with advantage against cavalry and chargers.",
  },
};

/** Button labels for the effects that the GM can apply to a unit. */
export const EFFECTS = {
  fear: "Frighten",
  exertion: "Tire",
  encouraged: "Encourage",
  inspired: "Inspire",
};

export const STATUSES: Record<Status, string> = {
  reserve: "In reserve",
  fielded: "On the field",
  retreated: "Retreated",
  fled: "Fled",
  shattered: "Shattered",
  destroyed: "Wiped out",
  prisoner: "Taken prisoner",
  reformed: "Reformed",
  released: "Released",
  hunted: "Hunted down",
  survived: "Survived",
};

/** Help text for unit types and qualities. */
export const TRAITS: Record<string, string> = {
  hybrid: "It shoots until it is engaged, and then fights hand to hand.",
  cavalry: "After a melee roll over the defense, it may step away for free.",
  artillery: "It shoots over everything, but not after moving. A miss scatters.",
  charge: "After moving, it may attack at +2 with advantage.",
  brace: "It can spend its action to stand firm.",
  split_attack: "It engages without facing, and can attack two with disadvantage.",
  improved_split_attack: "It engages without facing, and can attack two.",
  siege: "It can attack structures.",
};

export function describeGround(ground: Terrain): string {
  const effects = [
    ground.impassable && "impassable",
    ground.difficult && "2 movement to leave",
    ground.cover && "cover from shots",
    ground.blocks_sight && "blocks sight",
  ].filter(Boolean);
  return effects.length ? `${ground.name}: ${effects.join(", ")}` : ground.name;
}

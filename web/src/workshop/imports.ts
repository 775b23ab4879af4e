/** Puts what was imported into a draft. */

import type { Scenario, Schemas } from "../api/types.ts";
import { mended } from "./changes.ts";

/** A new map replaces the old one. Everything else is added to what is there. */
export function withImport(doc: Scenario, part: Schemas["Part"]): Scenario {
  const factions = { ...part.factions, ...doc.factions };
  const merged = {
    ...doc,
    factions: Object.fromEntries(
      Object.keys({ ...doc.factions, ...factions }).map((id) => [id, factions[id]]),
    ),
    champions: { ...doc.champions, ...part.champions },
    units: { ...doc.units, ...part.units },
    pictures: { ...doc.pictures, ...part.pictures },
    ...part.provinces && { provinces: part.provinces, backdrop: undefined },
  };
  return mended(merged);
}

import { facingOfKey, FACINGS } from "../board/geometry.ts";
import type { MapLayout } from "./layout.ts";

export const MAP_KEYS = "Arrow keys go to a neighbour, and N to the next province.";

/** The province that a key moves the cursor to, if any. N also reaches isolated provinces. */
export function stepped(layout: MapLayout, here: string, event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const facing = facingOfKey(event.key);
  if (facing) return layout.toward(here, FACINGS[facing].step) ?? here;
  if (event.key.toLowerCase() !== "n") return;
  const { provinces } = layout;
  const ids = Object.keys(provinces).sort((a, b) =>
    provinces[a].name.localeCompare(provinces[b].name)
  );
  return ids.at((ids.indexOf(here) + (event.shiftKey ? -1 : 1)) % ids.length);
}

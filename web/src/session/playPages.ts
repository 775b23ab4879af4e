/** The pages that a seat has in a game: their names, by id. */

import type { Battle } from "../api/types.ts";
import type { Session } from "./session.ts";

/** Those that are played on. */
export function playPagesOf(session: Session): Map<string, string> {
  const { campaign, battles } = session.view;
  const pages = new Map(campaign ? [["map", "Map"]] : []);
  for (const [id, battle] of Object.entries(battles)) {
    // A campaign's closed battles are reached from its map.
    const shown = !campaign || battle.stage !== "closed" || session.page.value === `battle:${id}`;
    if (shown) pages.set(`battle:${id}`, battle.name);
  }
  return pages;
}

/** The GM can play any turn, and so is not called to one. */
export function awaitsPlayer(session: Session, battle: Battle): boolean {
  return !session.isGm && session.awaited(battle).some((id) => session.plays(id));
}

/** Where a link that names no page leads: the map, or else the battle with most to do. */
export function defaultPageOf(session: Session): string | undefined {
  const { campaign, battles } = session.view;
  if (campaign) return "map";
  const ids = Object.keys(battles);
  const first = ids.find((id) => awaitsPlayer(session, battles[id])) ??
    ids.find((id) => battles[id].stage !== "closed") ?? ids.at(-1);
  return first && `battle:${first}`;
}

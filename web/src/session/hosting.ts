import { unwrap } from "../api/client.ts";
import { asHost } from "../api/host.ts";
import type { Scenario, Schemas } from "../api/types.ts";
import { holdSeat, issuedLinks } from "./storage.ts";
import { seatUrl } from "./urls.ts";

export function openAsGm(game: string, gameName: string, seats: Schemas["CreatedGame"]["seats"]) {
  holdSeat({ game, gameName, seat: "gm", name: "GM", token: seats.gm.token });
  const links = Object.entries(seats).map(([seat, { link }]) => [seat, link]);
  issuedLinks(game).set(Object.fromEntries(links));
  location.assign(seatUrl(game, "gm", { page: "players" }));
}

/** Creates a game from a bundled scenario's id, or from a whole scenario. */
export function createGame(scenario: string | Scenario) {
  return unwrap(asHost().POST("/api/games", { body: { scenario } as Schemas["NewGame"] }));
}

export async function startGame(scenario: string | Scenario, name: string) {
  const { id, seats } = await createGame(scenario);
  openAsGm(id, name, seats);
}

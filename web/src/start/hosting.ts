import { answer, api } from "../api/client.ts";
import type { Scenario, Schemas } from "../api/types.ts";
import { holdSeat, hostKey, issuedLinks, seatUrl } from "../keyring.ts";

export function sitAsGm(game: string, gameName: string, seats: Schemas["CreatedGame"]["seats"]) {
  holdSeat({ game, gameName, seat: "gm", name: "GM", token: seats.gm.token });
  const links = Object.entries(seats).map(([seat, { link }]) => [seat, link]);
  issuedLinks(game).set(Object.fromEntries(links));
  location.assign(seatUrl(game, "gm", { page: "players" }));
}

/** From a bundled scenario's id, or a whole scenario. */
export async function startGame(scenario: string | Scenario, name: string) {
  const body = { scenario } as Schemas["NewGame"];
  const { id, seats } = await answer(api(hostKey.get()).POST("/api/games", { body }));
  sitAsGm(id, name, seats);
}

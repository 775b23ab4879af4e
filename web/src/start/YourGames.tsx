/** The games in which this browser holds a seat and, for the host, all the others. */

import { answer } from "../api/client.ts";
import { asHost } from "../api/host.ts";
import type { Schemas } from "../api/types.ts";
import { heldSeats, seatUrl } from "../keyring.ts";
import { Confirm } from "../ui/Dialog.tsx";
import { attempt } from "../ui/Notices.tsx";
import { dated } from "../words.ts";
import { sitAsGm } from "./hosting.ts";

export function YourGames({ hosted }: { hosted: Schemas["ListedGame"][] }) {
  const seats = heldSeats();
  const games = new Map<string, { name: string; created_at?: string; archived?: boolean }>([
    ...seats.map((it) => [it.game, { name: it.gameName }] as const),
    ...hosted.map((it) => [it.id, it] as const),
  ]);

  async function recover(game: string, name: string) {
    const params = { path: { game } };
    const gm = await answer(asHost().POST("/api/games/{game}/gm-link", { params }));
    sitAsGm(game, name, { gm });
  }

  return games.size === 0 ? null : (
    <section>
      <h2>Your games</h2>
      <ul class="games">
        {[...games].map(([game, { name, created_at, archived }]) => {
          const held = seats.filter((it) => it.game === game);
          return (
            <li key={game} class="row spread">
              <div>
                <h3>{name}</h3>
                {created_at && (
                  <p class="muted">
                    Started {dated(new Date(created_at))}
                    {archived && " · Archived"}
                  </p>
                )}
              </div>
              <div class="row">
                {held.map((it) => (
                  <a key={it.seat} class="button" href={seatUrl(game, it.seat)}>
                    Open as {it.name}
                  </a>
                ))}
                {created_at && !held.some((it) => it.seat === "gm") && (
                  <Confirm
                    consequence="You get a new link for the GM. The old one stops working."
                    onConfirm={() => attempt(() => recover(game, name))}
                  >
                    Recover the GM's seat
                  </Confirm>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

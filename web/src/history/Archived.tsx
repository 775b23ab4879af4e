import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Session } from "../game/session.ts";

/** Whether this tab's game is archived. It is no part of the view. */
export const archived = signal(false);

export function Archived({ session: { api, game, connection } }: { session: Session }) {
  // Archiving makes every socket reconnect, so another GM's doing shows here too.
  useEffect(() => {
    api.GET("/api/games/{game}/archive", { params: { path: { game } } })
      .then(({ data }) => archived.value = data?.archived ?? archived.value, () => {});
  }, [connection.value]);
  return archived.value
    ? <div class="halted">This game is archived. It can be read, but not changed.</div>
    : null;
}

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Session } from "../game/session.ts";

export function Archived({ session: { api, game, connection } }: { session: Session }) {
  const archived = useSignal(false);
  // Archiving is no part of the view, but it makes every socket reconnect.
  useEffect(() => {
    api.GET("/api/games/{game}/archive", { params: { path: { game } } })
      .then(({ data }) => archived.value = data?.archived ?? archived.value, () => {});
  }, [connection.value]);
  return archived.value
    ? <div class="rewound">This game is archived. It can be read, but not changed.</div>
    : null;
}

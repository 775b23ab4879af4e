/** The GM's buttons to export, archive or delete the game. */

import type { Session } from "../../session/session.ts";
import { forgetGame } from "../../session/storage.ts";
import { write } from "../../session/write.ts";
import { useBusy } from "../../ui/busy.ts";
import { Button } from "../../ui/Button.tsx";
import { Confirm } from "../../ui/Dialog.tsx";
import { download } from "../../ui/download.ts";

export function GameAdmin({ session }: { session: Session }) {
  const { api, game, view, archived } = session;
  const params = { path: { game } };
  const [exporting, run] = useBusy();

  const save = () =>
    write(session, {
      what: "Export the game",
      slow: true,
      send: () => api.POST("/api/games/{game}/export", { params, parseAs: "blob" }),
      show: (file) => download(file, `${view.name}.zip`),
      done: () => "Exported. Future rolls now come from a new secret.",
    });

  const setArchived = (wanted: boolean) =>
    write(session, {
      what: wanted ? "Archive the game" : "Bring the game back into play",
      send: () => api.PUT("/api/games/{game}/archive", { params, body: { archived: wanted } }),
      show: () => archived.value = wanted,
    });

  const remove = () =>
    write(session, {
      what: "Delete the game",
      slow: true,
      send: () => api.DELETE("/api/games/{game}", { params }),
      show() {
        forgetGame(game);
        location.assign("/");
      },
    });

  return (
    <section class="stack" aria-label="Keep this game">
      <h2>Keep this game</h2>
      <p>
        An export is the whole game in one file, to import on another server's start page. It holds
        every faction's secrets, but nobody's link. Making one moves future rolls to a new secret,
        and players are told.
      </p>
      {archived.value && <p>After bringing it back, resume any timers on the Clock page.</p>}
      <div class="row">
        <Button whyNot={exporting.value && "The file is being made."} onPress={() => run(save)}>
          Export the game
        </Button>
        {archived.value
          ? <Button onPress={() => setArchived(false)}>Bring it back into play</Button>
          : (
            <Confirm
              consequence="Everyone can still read it, but nobody can play. Timers, the computer and notices rest. You can bring it back at any time."
              onConfirm={() => setArchived(true)}
            >
              Archive the game
            </Confirm>
          )}
        <Confirm
          look="danger"
          consequence={`${view.name}, its history and its pictures are deleted for everyone, and every link stops working. This cannot be undone, so export it first if you may want it again.`}
          onConfirm={remove}
        >
          Delete the game
        </Confirm>
      </div>
    </section>
  );
}

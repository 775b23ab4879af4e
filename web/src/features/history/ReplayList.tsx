import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { retrying } from "../../api/client.ts";
import type { Schemas } from "../../api/types.ts";
import type { Session } from "../../session/session.ts";
import { replayStep } from "../../session/storage.ts";
import { write } from "../../session/write.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { Check } from "../../ui/forms/fields.tsx";
import { ask, attempt } from "../../ui/Toast.tsx";
import { counted } from "../../ui/words.ts";
import { battlesIn, replayPage, trackOf, useOutline } from "./replay/outline.ts";

const FULL_VIEW = "/api/games/{game}/replay/full-view";

export function ReplayList({ session }: { session: Session }) {
  const { api, game, view, isGm } = session;
  const params = { path: { game } };
  const fullView = useSignal<Schemas["FullView"]>({ open: false, over: false });
  const wantsFull = session.stored("replay.full", true);
  const { open, over } = fullView.value;
  const full = open && wantsFull.value && !isGm;
  const { marks, failure } = useOutline(session, full);

  useEffect(() => {
    attempt(async () => fullView.value = await retrying(() => api.GET(FULL_VIEW, { params })));
  }, [view.seq, failure]);

  const toggle = () =>
    write(session, {
      what: open ? "Close the full view" : "Open the full view to all",
      send: () => api.PUT(FULL_VIEW, { params, body: { open: !open } }),
      show: (now) => fullView.value = now,
    });

  function begin(page: string) {
    replayStep(game, page).set(0);
    session.open(page);
  }

  async function saveChronicle() {
    const request = { params: { ...params, query: { full } }, parseAs: "blob" } as const;
    const chronicle = await ask(api.GET("/api/games/{game}/chronicle.md", request));
    if (chronicle) download(chronicle, `${view.name}, chronicle.md`);
  }

  const subjects = new Map<string | undefined, string>([
    ...view.campaign ? [[undefined, "The campaign"] as const] : [],
    ...battlesIn(marks ?? []),
  ]);
  return (
    <section class="stack replays">
      <h2>Replay</h2>
      <p>
        Go through it again, step by step, as {full ? "the GM" : "you"}{" "}
        saw it then. A replay changes nothing.
      </p>
      {open && !isGm && (
        <Check checked={full} onChange={(on) => wantsFull.value = on}>
          Use the full view, which the GM has opened to all
        </Check>
      )}
      {!marks ? <p class="muted" role="status">{failure ?? "Reading the history…"}</p> : (
        <ul>
          {[...subjects].map(([battle, name]) => (
            <li key={battle ?? ""}>
              <div>
                <h3>{name}</h3>
                <p class="muted">{counted(trackOf(marks, battle).seqs.length, "step")}</p>
              </div>
              {!battle && (
                <Button hint="All its reports, as Markdown." onPress={saveChronicle}>
                  Download the chronicle
                </Button>
              )}
              <Button
                look="primary"
                label={`Replay ${name}`}
                onPress={() => begin(replayPage({ full, battle }))}
              >
                Replay
              </Button>
            </li>
          ))}
        </ul>
      )}
      {session.administers && (
        <div class="row">
          <Button whyNot={!over && "The game is not over yet."} onPress={toggle}>
            {open ? "Close the full view" : "Open the full view to all"}
          </Button>
          <p class="muted">
            {open
              ? "Every seat can now replay your view."
              : "After the game, every seat can be let into your view."}{" "}
            Private messages, and your own notes, reminders and drafts, stay private.
          </p>
        </div>
      )}
    </section>
  );
}

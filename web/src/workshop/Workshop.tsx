/** From a blank page, or a GM's own files, to a game. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { insist } from "../api/client.ts";
import { asHost } from "../api/host.ts";
import type { Scenario } from "../api/types.ts";
import { upload } from "../api/upload.ts";
import { hostKey } from "../keyring.ts";
import { Button } from "../ui/Button.tsx";
import { Count } from "../ui/Count.tsx";
import { Crest } from "../ui/Crest.tsx";
import { attempt } from "../ui/Notices.tsx";
import { BoardEditor } from "./BoardEditor.tsx";
import { asFile, blank, Draft, keptDraft } from "./draft.ts";
import { Factions } from "./Factions.tsx";
import { MapEditor } from "./MapEditor.tsx";
import { problemsOf, type Step } from "./Problems.tsx";
import { Roster } from "./Roster.tsx";
import { Rules } from "./Rules.tsx";
import { Start } from "./Start.tsx";

const STEPS = { Factions, Map: MapEditor, Armies: Roster, Battles: BoardEditor, Rules, Start };

/** The draft that this browser has kept. A bundled scenario goes over it, so that Undo brings it back. */
async function open(): Promise<Draft> {
  const draft = new Draft(await keptDraft() ?? await blank());
  const bundled = new URLSearchParams(location.search).get("from");
  if (bundled) {
    const scenarios = await insist(() => asHost().GET("/api/scenarios"));
    const file = asFile(scenarios[bundled] as Scenario);
    draft.replace(await upload("/api/imports/scenario", { file }));
    history.replaceState(null, "", "/new");
  }
  return draft;
}

export function Workshop() {
  const draft = useSignal<Draft | undefined>(undefined);
  useEffect(() => void (hostKey.get() && attempt(async () => draft.value = await open())), []);
  if (draft.value) return <Steps draft={draft.value} />;
  return (
    <main class="sheet narrow">
      {hostKey.get()
        ? "Opening…"
        : "Making a game takes the host's link, which the server prints when it starts."}
    </main>
  );
}

function Steps({ draft }: { draft: Draft }) {
  const wanted = new URLSearchParams(location.search).get("step") ?? "";
  const step = useSignal(Object.hasOwn(STEPS, wanted) ? wanted as Step : "Factions");
  const problems = problemsOf(draft).length;
  const Content = STEPS[step.value];

  useEffect(() => void (document.title = `${step.value} · ${draft.doc.name}`));

  function go(to: Step) {
    step.value = to;
    history.replaceState(null, "", `/new?step=${to}`);
  }

  useEffect(() => {
    function press({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent) {
      const typing = (target as Element).closest("input, textarea, dialog");
      if ((ctrlKey || metaKey) && key.toLowerCase() === "z" && !typing) {
        shiftKey ? draft.redo() : draft.undo();
      }
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);

  return (
    <div class="game workshop" aria-busy={!draft.isKept.value}>
      <header class="top">
        <Crest />
        <h1>{draft.doc.name}</h1>
        <nav aria-label="Steps">
          {(Object.keys(STEPS) as Step[]).map((it) => (
            <Button
              key={it}
              look="quiet"
              pressed={it === step.value}
              onPress={() => go(it)}
            >
              {it}
              {it === "Start" && <Count number={problems} of="to look at" />}
            </Button>
          ))}
        </nav>
        <div class="history">
          <Button
            repeats
            label="Undo"
            whyNot={!draft.canUndo && "There is nothing to undo."}
            onPress={() => draft.undo()}
          >
            ↶
          </Button>
          <Button
            repeats
            label="Redo"
            whyNot={!draft.canRedo && "There is nothing to redo."}
            onPress={() => draft.redo()}
          >
            ↷
          </Button>
        </div>
      </header>
      <main>
        <Content draft={draft} go={go} />
      </main>
    </div>
  );
}

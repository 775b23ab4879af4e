/** From a blank page, or a GM's own files, to a game. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api, insist } from "../api/client.ts";
import type { Scenario } from "../api/types.ts";
import { RuleFields } from "../game/RuleFields.tsx";
import { hostKey } from "../keyring.ts";
import { startGame } from "../start/hosting.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { attempt } from "../ui/Notices.tsx";
import { counted } from "../words.ts";
import { BoardEditor } from "./BoardEditor.tsx";
import { asFile, blank, Draft, keptDraft } from "./draft.ts";
import { Factions } from "./Factions.tsx";
import { FileButton } from "./Import.tsx";
import { MapEditor } from "./MapEditor.tsx";
import { Roster } from "./Roster.tsx";
import { upload } from "./upload.ts";

const STEPS = {
  Factions,
  Map: MapEditor,
  Armies: Roster,
  Battles: BoardEditor,
  Rules,
  Start: () => null,
};
type Step = keyof typeof STEPS;

const STEP_OF: Record<string, Step> = {
  provinces: "Map",
  backdrop: "Map",
  units: "Armies",
  battles: "Battles",
  rules: "Rules",
};

async function defaults(): Promise<Scenario["rules"]> {
  return (await insist(() => api("").GET("/api/library"))).rules;
}

/** The draft that this browser has kept. A bundled scenario goes over it, so that Undo brings it back. */
async function open(): Promise<Draft> {
  const draft = new Draft(await keptDraft() ?? blank(await defaults()));
  const bundled = new URLSearchParams(location.search).get("from");
  if (bundled) {
    const scenarios = await insist(() => api(hostKey.get()).GET("/api/scenarios"));
    const file = asFile(scenarios[bundled] as Scenario);
    draft.set({
      backdrop: undefined,
      ...await upload("/api/imports/scenario", { file }, () => {}),
    });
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
  const review = draft.review.value;
  const problems = review ? review.advice.length + Number(Boolean(review.error)) : 0;
  const Content = STEPS[step.value];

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
        <a class="crest" href="/" aria-label="War Council: your games">
          <img src="/static/icon.svg" alt="" />
        </a>
        <h1 class="roomy">{draft.doc.name}</h1>
        <nav aria-label="Steps">
          {(Object.keys(STEPS) as Step[]).map((it) => (
            <Button
              key={it}
              look="quiet"
              pressed={it === step.value}
              onPress={() => go(it)}
            >
              {it}
              {it === "Start" && problems > 0 && <b class="count">{problems}</b>}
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
      <div />
      <main>
        {step.value === "Start" ? <Start draft={draft} go={go} /> : <Content draft={draft} />}
      </main>
    </div>
  );
}

function Rules({ draft }: { draft: Draft }) {
  const { rules, champions } = draft.doc;
  return (
    <div class="scrolls">
      <div class="sheet">
        <h2>House rules</h2>
        <p>The defaults follow the rulebooks. You can change them during the game too.</p>
        <RuleFields
          key={draft.canRedo}
          {...{ rules, champions }}
          hasMap
          onChange={(rules) => draft.set({ rules }, "rules")}
        />
      </div>
    </div>
  );
}

/** The server says where a fault is by ids. A person wants names. */
function inWords(error: string, doc: Scenario): string {
  return error.replaceAll("scenario.", "").replace(
    /\b(factions|champions|units|provinces|battles)\.([\w-]+)((?:\.\w+)*)/g,
    (path, table: "units", id, rest) =>
      doc[table][id]
        ? `${doc[table][id].name || "(no name)"}${rest.replaceAll(".", ", ").replaceAll("_", " ")}`
        : path,
  );
}

function Start({ draft, go }: { draft: Draft; go(step: Step): void }) {
  const { doc } = draft;
  const review = draft.review.value;
  const error = Object.keys(doc.factions).length
    ? review?.error
    : "factions: A game needs at least one.";
  const tables = {
    faction: doc.factions,
    champion: doc.champions,
    province: doc.provinces,
    unit: doc.units,
    battle: doc.battles,
  };
  const problem = (text: string, where: string) => {
    const step = STEP_OF[where.replace("scenario.", "").split(/[.:]/)[0]] ?? "Factions";
    return (
      <div key={text} class="row spread">
        <p>{text}</p>
        <Button onPress={() => go(step)}>Go to {step}</Button>
      </div>
    );
  };
  return (
    <div class="scrolls">
      <div class="sheet">
        <h2>{doc.name}</h2>
        <p>
          {Object.entries(tables).map(([thing, table]) => counted(Object.keys(table).length, thing))
            .join(", ")}.
        </p>
        <div class="stack" role="status">
          {error && (
            <div class="callout grave">
              <h3>This has to be mended</h3>
              {problem(inWords(error, doc), error)}
            </div>
          )}
          {!!review?.advice.length && (
            <div class="callout">
              <h3>Worth a look</h3>
              {review.advice.map(({ text, where }) => problem(text, where))}
            </div>
          )}
          {!error && !review?.advice.length && (
            <p>{review ? "✓ No problem was found." : "Checking…"}</p>
          )}
        </div>
        <div class="row">
          <Button
            look="primary"
            whyNot={!!error && "Mend the problem above first."}
            onPress={() => attempt(() => startGame(draft.finished, doc.name))}
          >
            Start, and get the links
          </Button>
        </div>
        <h3>This scenario</h3>
        <p class="muted">
          It stays in this browser until you replace it. A file holds all of it, pictures too.
        </p>
        <div class="row">
          <Button onPress={() => download(asFile(draft.finished), `${doc.name}.json`)}>
            Download it
          </Button>
          <FileButton
            label="Open a file"
            route="/api/imports/scenario"
            accept=".json"
            onUse={(it) => draft.set({ backdrop: undefined, ...it })}
          />
          <Button
            onPress={() =>
              attempt(async () => draft.set({ backdrop: undefined, ...blank(await defaults()) }))}
          >
            Begin from a blank page
          </Button>
        </div>
      </div>
    </div>
  );
}

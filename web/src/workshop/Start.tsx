import { startGame } from "../start/hosting.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { FileButton } from "../ui/FileButton.tsx";
import { attempt } from "../ui/Notices.tsx";
import { counted } from "../words.ts";
import { asFile, blank, type Draft } from "./draft.ts";
import { Problems, problemsOf, type Step } from "./Problems.tsx";

export function Start({ draft, go }: { draft: Draft; go(step: Step): void }) {
  const { doc } = draft;
  const problems = problemsOf(draft);
  const tables = {
    faction: doc.factions,
    champion: doc.champions,
    province: doc.provinces,
    unit: doc.units,
    battle: doc.battles,
  };
  return (
    <div class="scrolls">
      <div class="sheet">
        <h2>{doc.name}</h2>
        <p>
          {Object.entries(tables).map(([thing, table]) => counted(Object.keys(table).length, thing))
            .join(", ")}.
        </p>
        <Problems draft={draft} go={go} />
        {problems.length === 0 && (
          <p>{draft.review.value ? "✓ No problem was found." : "Checking…"}</p>
        )}
        <div class="row">
          <Button
            look="primary"
            whyNot={problems.some((it) => it.grave) && "Mend the problem above first."}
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
            onUse={(it) => draft.replace(it)}
          />
          <Button
            onPress={() => attempt(async () => draft.replace(await blank()))}
          >
            Begin from a blank page
          </Button>
        </div>
      </div>
    </div>
  );
}

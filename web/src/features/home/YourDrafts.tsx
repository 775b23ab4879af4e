import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { randomId } from "../../api/ids.ts";
import type { Schemas } from "../../api/types.ts";
import { useBusy } from "../../ui/busy.ts";
import { Button } from "../../ui/Button.tsx";
import { Confirm } from "../../ui/Dialog.tsx";
import { download } from "../../ui/download.ts";
import { attempt, notify } from "../../ui/Toast.tsx";
import { counted, dated } from "../../ui/words.ts";
import { readJournal } from "../editor/draft/journal.ts";
import { Saver } from "../editor/draft/saver.ts";
import { asFile, renamed, shownName } from "../editor/draft/scenario.ts";
import {
  deleteDraft,
  fetchDraft,
  listDrafts,
  migrateBrowserDraft,
  saveDraft,
} from "../editor/draft/server.ts";
import { ConflictCopies } from "../editor/Saving.tsx";

type Listed = Schemas["ListedDraft"];

export function YourDrafts() {
  const drafts = useSignal<Listed[]>([]);
  const resumed = useSignal<Saver[]>([]);
  const refresh = () => attempt(async () => drafts.value = await listDrafts());
  const act = (work: () => Promise<unknown>) => attempt(work).then(refresh);

  async function migrateOldDraft() {
    if (await migrateBrowserDraft()) {
      notify("The draft that was in this browser is now on the server.");
    }
  }

  async function resumeUnsaved() {
    for (const entry of await readJournal()) {
      const saver = await Saver.resume(entry);
      resumed.value = [...resumed.value, saver];
      saver.settle().then(refresh);
    }
  }

  useEffect(() => {
    refresh();
    act(migrateOldDraft);
    attempt(resumeUnsaved);
    const listening = new AbortController();
    addEventListener("focus", refresh, listening);
    addEventListener("pageshow", ({ persisted }) => persisted && refresh(), listening);
    return () => listening.abort();
  }, []);

  const unsaved = resumed.value.filter((saver) => saver.isBehind.value && saver.failure.value);
  return drafts.value.length + unsaved.length === 0 ? null : (
    <section aria-label="Your drafts">
      <h2>Your drafts</h2>
      <ConflictCopies />
      {unsaved.map(({ id, doc, failure }) => (
        <p key={id} class="callout grave">
          Changes to <a href={`/drafts/${id}`}>{shownName(doc)}</a> are only in this browser.{" "}
          {failure.value!.message}
        </p>
      ))}
      <ul class="games">
        {drafts.value.map((draft) => <Row key={draft.id} draft={draft} act={act} />)}
      </ul>
    </section>
  );
}

function Row(
  { draft, act }: { draft: Listed; act(work: () => Promise<unknown>): Promise<unknown> },
) {
  const { id, factions, provinces, units, battles } = draft;
  const name = shownName(draft);
  const [isBusy, track] = useBusy();
  const whyNot = isBusy.value && "The server is still at work on this draft.";
  const contents = Object.entries({
    faction: factions,
    province: provinces,
    unit: units,
    battle: battles,
  }).filter(([, count]) => count).map(([thing, count]) => counted(count, thing));

  const run = (work: () => Promise<unknown>) => track(() => act(work));

  async function copy() {
    const { scenario } = await fetchDraft(id);
    await saveDraft(randomId(), { scenario: {} }, renamed(scenario, "copy"));
  }

  async function downloadFile() {
    download(asFile((await fetchDraft(id)).scenario), `${name}.json`);
  }

  return (
    <li class="row spread" aria-label={name}>
      <div>
        <h3>{name}</h3>
        <p class="muted">
          Saved {dated(new Date(draft.saved_at))}
          {contents.length > 0 && ` · ${contents.join(", ")}`}
        </p>
      </div>
      <div class="row">
        <a class="button" href={`/drafts/${id}`}>Open</a>
        <Button whyNot={whyNot} onPress={() => run(copy)}>Copy</Button>
        <Button whyNot={whyNot} onPress={() => run(downloadFile)}>Download</Button>
        <Confirm
          whyNot={whyNot}
          consequence={`“${name}” is deleted for good. Games that were started from it stay.`}
          onConfirm={() => run(() => deleteDraft(id))}
        >
          Delete
        </Confirm>
      </div>
    </li>
  );
}

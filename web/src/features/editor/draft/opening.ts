/** Finding the draft that the page's address names. */

import { sleep, Unreachable, unwrap } from "../../../api/client.ts";
import { asHost } from "../../../api/host.ts";
import { fetchLibrary } from "../../../api/library.ts";
import type { Scenario } from "../../../api/types.ts";
import { upload } from "../../../api/upload.ts";
import { attempt } from "../../../ui/Toast.tsx";
import { asFile, Draft } from "./draft.ts";
import { readJournal } from "./journal.ts";
import { blank, Saver } from "./saver.ts";
import { findDraft, migrateBrowserDraft, newDraftId } from "./server.ts";

const BLANK = "blank";
const RETRY_S = 2;

export function setQuery(name: string, value?: string) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

/** `/new` gets an id at once. `from` says what the draft starts as, until the server has it. */
async function nameNewDraft() {
  const query = new URLSearchParams(location.search);
  const carried = await attempt(migrateBrowserDraft);
  const resumed = query.has("from") ? undefined : carried;
  if (!resumed) query.set("from", query.get("from") ?? BLANK);
  history.replaceState(null, "", `/drafts/${resumed ?? newDraftId()}?${query}`);
}

async function template(name: string): Promise<Scenario> {
  if (name === BLANK) return await blank() as Scenario;
  const bundled = (await unwrap(asHost().GET("/api/scenarios")))[name];
  if (!bundled) throw new Error("No such scenario comes with War Council.");
  return upload("/api/imports/scenario", { file: asFile(bundled) });
}

async function findSaver(id: string): Promise<Saver> {
  const [latest, ...older] = (await readJournal()).filter(([, { draft }]) => draft === id)
    .reverse();
  if (latest) {
    const saver = await Saver.resume(latest);
    for (const entry of older) (await Saver.resume(entry)).settle().then(() => saver.catchUp());
    return saver;
  }
  const [stored, from] = [await findDraft(id), new URLSearchParams(location.search).get("from")];
  if (stored) return Saver.of(stored);
  if (from) return new Saver(id, await template(from));
  throw new Error("There is no such draft on this server. It may have been deleted.");
}

/** It waits out an outage, and says so through `onWait`. */
export async function openDraft(onWait: (reason: string) => void): Promise<Draft> {
  await fetchLibrary();
  if (location.pathname === "/new") await nameNewDraft();
  for (;;) {
    try {
      return new Draft(await findSaver(location.pathname.split("/")[2]));
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      onWait(`${error.message} Trying again…`);
      await sleep(RETRY_S);
    }
  }
}

/** Changes to drafts that the server does not have yet, stored in this browser. */

import { createStore, entries, promisifyRequest } from "idb-keyval";
import { sleep } from "../../../api/client.ts";
import { randomId } from "../../../api/ids.ts";
import type { Edit } from "./merging.ts";

export interface Unsaved {
  draft: string;
  /** The edits since the last version known to be on the server. */
  edits: Edit[];
  /** A save with no answer yet, and the edits that remain if the server did receive it. */
  sent?: { key: string; edits: Edit[] };
}

/** A journal entry's key and value. */
export type Found = [string, Unsaved];

const store = createStore("warcouncil", "unsaved-drafts");

/** Ends the key of each entry that this page writes. */
const PAGE = randomId();
const ANSWER_S = 0.3;

// Open pages answer a roll call. Web Locks would be exact, but plain HTTP does not have them.
const rollCall = new BroadcastChannel("warcouncil.journal");
rollCall.addEventListener(
  "message",
  ({ data }) => data.isCall && rollCall.postMessage({ page: PAGE }),
);

/** The entries that closed pages left. A page that is still open saves its own. */
export async function readJournal(): Promise<Found[]> {
  if (!(await entries(store)).length) return [];
  const open = new Set([PAGE]);
  const note = ({ data }: MessageEvent) => open.add(data.page);
  rollCall.addEventListener("message", note);
  rollCall.postMessage({ isCall: true });
  await sleep(ANSWER_S);
  const found = await entries<string, Unsaved>(store);
  rollCall.removeEventListener("message", note);
  return found.filter(([key]) => !open.has(key.split(".")[2] ?? ""));
}

/** One tab's entry. Each write has a new key, so another tab never deletes a newer write. */
export class JournalEntry {
  #key?: string;

  constructor(takenOver?: string) {
    this.#key = takenOver;
  }

  /** Replaces the entry or, with no argument, removes it. */
  write(unsaved?: Unsaved): Promise<void> {
    return store("readwrite", (table) => {
      if (this.#key) table.delete(this.#key);
      this.#key = unsaved && `${Date.now()}.${randomId()}.${PAGE}`;
      if (unsaved) table.put(unsaved, this.#key);
      table.transaction.commit();
      return promisifyRequest<void>(table.transaction);
    });
  }
}

/** Changes to drafts that the server does not have yet, stored in this browser. */

import { createStore, entries, promisifyRequest } from "idb-keyval";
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

export function readJournal(): Promise<Found[]> {
  return entries<string, Unsaved>(store);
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
      this.#key = unsaved && `${Date.now()}.${randomId()}`;
      if (unsaved) table.put(unsaved, this.#key);
      table.transaction.commit();
      return promisifyRequest<void>(table.transaction);
    });
  }
}

/** Changes to drafts that the server does not have yet, stored in this browser. */

import { createStore, entries, promisifyRequest } from "idb-keyval";
import { randomId } from "../../../api/ids.ts";
import type { Edit } from "./merging.ts";

export interface Unsaved {
  draft: string;
  /** From the server's last known version. */
  edits: Edit[];
  /** A save whose answer has not come, and the edits that are left if it arrived. */
  sent?: { key: string; edits: Edit[] };
}

/** An entry and its key. */
export type Found = [string, Unsaved];

const store = createStore("warcouncil", "unsaved-drafts");

export function readJournal(): Promise<Found[]> {
  return entries<string, Unsaved>(store);
}

/** One tab's entry. Each write has a new key, so a tab that takes it over removes no later one. */
export class JournalEntry {
  #key?: string;

  constructor(takenOver?: string) {
    this.#key = takenOver;
  }

  /** With nothing, it is removed. */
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

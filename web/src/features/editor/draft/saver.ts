/** Keeps one draft saved, through outages, reloads and other tabs' saves. */

import { signal } from "@preact/signals";
import { sleep, Unreachable } from "../../../api/client.ts";
import { randomId } from "../../../api/ids.ts";
import type { Schemas } from "../../../api/types.ts";
import type { Json } from "../../../ui/forms/record.ts";
import { type Found, JournalEntry } from "./journal.ts";
import { applied, edits, equal, merged } from "./merging.ts";
import { blank, renamed } from "./scenario.ts";
import { findDraft, isRefusal, listDrafts, saveDraft, type Version } from "./server.ts";

const DEBOUNCE_S = 0.4;
const RETRY_S = 2;
/** The journal holds whole records, so that one can be rebuilt after another tab removed it. */
const RECORD_DEPTH = 2;
const ABSENT: Version = { scenario: {} };

/** The drafts that this page has made of versions that clashed with the server's. */
export const conflictCopies = signal<Saver[]>([]);

function withDefaults({ scenario, filled }: Schemas["ScenarioDraft"]): Json {
  return { ...scenario, ...filled };
}

export class Saver {
  /** Whether the server lacks some change. */
  readonly isBehind = signal(false);
  readonly isOnServer = signal(false);
  /** Whether the server had the draft, and has it no longer. */
  readonly wasDeleted = signal(false);
  /** Why the last try failed. Only an `Unreachable` is tried again unprompted. */
  readonly failure = signal<Error | undefined>(undefined);
  /** Whether this browser's storage holds all that the server lacks. */
  readonly isInJournal = signal(true);
  /** Called when another tab's changes have come in. */
  onMerge?: (before: Json, after: Json) => void;

  /** What the server holds, to the letter. */
  #stored = ABSENT;
  /** What this tab's changes build on: that with its defaults, or an untouched new draft. */
  #base: Json;
  #doc: Json;
  #sent?: { key: string; doc: Json };
  #entry = new JournalEntry();
  #wantsRefresh = false;
  #running?: Promise<void>;

  /** The server hears nothing of it until it changes. */
  constructor(readonly id: string, untouched: Json) {
    this.#doc = this.#base = untouched;
  }

  static of(stored: Schemas["ScenarioDraft"]): Saver {
    const saver = new Saver(stored.id, {});
    saver.#merge(stored);
    return saver;
  }

  /** Takes over what an earlier page left unsaved, and saves it. */
  static async resume([key, { draft, edits, sent }]: Found): Promise<Saver> {
    const stored = await findDraft(draft);
    const left = sent && stored?.saves.includes(sent.key) ? sent.edits : edits;
    const theirs = stored ? withDefaults(stored) : await blank();
    const saver = new Saver(draft, applied(theirs, left, "was"));
    saver.#doc = applied(theirs, left, "value");
    saver.#entry = new JournalEntry(key);
    if (stored) saver.#merge(stored);
    saver.change(saver.doc);
    return saver;
  }

  get doc(): Json {
    return this.#doc;
  }

  change(doc: Json) {
    this.#doc = doc;
    this.#record();
    this.settle();
  }

  /** Brings in what other tabs have saved. */
  catchUp() {
    this.#wantsRefresh = true;
    this.settle();
  }

  /** Done when all is saved, or the server has refused. */
  settle(): Promise<void> {
    return this.#running ??= Promise.resolve().then(() => this.#run());
  }

  async #run() {
    while (this.isBehind.value || this.#wantsRefresh) {
      try {
        await (this.isBehind.value ? this.#save() : this.#refresh());
        this.failure.value = undefined;
      } catch (error) {
        if (!this.isBehind.value) break; // Only news was missed, and the next look asks again.
        this.failure.value = error as Error;
        if (!(error instanceof Unreachable)) break;
        await sleep(RETRY_S);
      }
    }
    this.#running = undefined;
  }

  async #save() {
    if (!this.#sent) await sleep(DEBOUNCE_S);
    if (!this.isBehind.value) return;
    const { key, doc } = this.#sent ??= { key: randomId(), doc: this.#doc };
    await this.#record();
    try {
      this.#stored = { revision: await saveDraft(this.id, this.#stored, doc, key), scenario: doc };
    } catch (error) {
      if (error instanceof Unreachable) throw error;
      this.#sent = undefined;
      if (!isRefusal(error, "stale_draft", "draft_exists", "unknown_draft")) throw error;
      return this.#merge(await findDraft(this.id));
    }
    [this.#base, this.#sent] = [doc, undefined];
    this.wasDeleted.value = false;
    this.#record();
  }

  async #refresh() {
    this.#wantsRefresh = false;
    const listed = (await listDrafts()).find(({ id }) => id === this.id);
    if (listed?.revision !== this.#stored.revision) this.#merge(await findDraft(this.id));
  }

  /** Where both changed the same thing, the server's holds, and this version becomes a draft. */
  #merge(stored?: Schemas["ScenarioDraft"]) {
    this.wasDeleted.value = !stored;
    if (stored) {
      const [before, theirs] = [this.#doc, withDefaults(stored)];
      let clashed = false;
      this.#doc = merged(this.#base, before, theirs, () => clashed = true);
      if (clashed) saveConflictCopy(before);
      this.#base = equal(this.#doc, theirs) ? this.#doc : theirs;
      this.onMerge?.(before, this.#doc);
    }
    this.#stored = stored ?? ABSENT;
    this.#record();
  }

  async #record() {
    const [doc, sent] = [this.#doc, this.#sent];
    const isBehind = this.isBehind.value = doc !== this.#base || Boolean(sent);
    this.isOnServer.value = Boolean(this.#stored.revision);
    this.isInJournal.value = !isBehind;
    await Promise.resolve(); // One stroke of a brush makes many changes at once.
    if (doc !== this.#doc) return;
    const since = (older: Json) => edits(older, doc, RECORD_DEPTH);
    const unsaved = {
      draft: this.id,
      edits: since(this.#stored.revision ? this.#base : {}),
      sent: sent && { key: sent.key, edits: since(sent.doc) },
    };
    // A browser with no room must not stop the save. The page shows that `isInJournal` is false.
    await this.#entry.write(isBehind ? unsaved : undefined).then(() => {
      if (doc === this.#doc) this.isInJournal.value = true;
    }, console.error);
  }
}

function saveConflictCopy(version: Json) {
  const copy = new Saver(randomId(), {});
  copy.change(renamed(version, "conflicting copy"));
  conflictCopies.value = [...conflictCopies.value, copy];
}

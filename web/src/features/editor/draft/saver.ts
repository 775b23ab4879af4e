/** Keeps one draft saved, through outages, reloads and other tabs' saves. */

import { signal } from "@preact/signals";
import { sleep, Unreachable } from "../../../api/client.ts";
import { randomId } from "../../../api/ids.ts";
import type { Schemas } from "../../../api/types.ts";
import type { Json } from "../../../ui/forms/record.ts";
import { stored as inBrowser } from "../../../ui/stored.ts";
import { type Found, JournalEntry } from "./journal.ts";
import { placeOf, some } from "./losses.ts";
import { applied, edits, equal, merged } from "./merging.ts";
import { blank, renamed, shownName } from "./scenario.ts";
import { findDraft, isRefusal, listDrafts, saveDraft, type Version } from "./server.ts";

const DEBOUNCE_S = 0.4;
const RETRY_S = 2;
/** The journal stores whole records, so one can be restored if another tab removed it. */
const RECORD_DEPTH = 2;
const ABSENT: Version = { scenario: {} };

/** The new drafts in which this page kept its versions that conflicted with the server's. */
export const conflictCopies = signal<Saver[]>([]);

/** The conflicts that the user has not dismissed: in which draft, over what, and its copy. */
export const conflicts = inBrowser<{ draft: string; over: string; copy: string; name: string }[]>(
  "warcouncil.draft-conflicts",
  [],
);

function withDefaults({ scenario, filled }: Schemas["ScenarioDraft"]): Json {
  return { ...scenario, ...filled };
}

export class Saver {
  /** Whether there are changes that the server does not have yet. */
  readonly isBehind = signal(false);
  readonly isOnServer = signal(false);
  /** Whether the server had the draft, and has it no longer. */
  readonly wasDeleted = signal(false);
  /** Why the last save failed. Only an `Unreachable` is retried automatically. */
  readonly failure = signal<Error | undefined>(undefined);
  /** Whether every unsaved change is in the browser's journal, and so survives a reload. */
  readonly isInJournal = signal(true);
  /** Called when another tab's changes have come in. */
  onMerge?: (before: Json, after: Json) => void;

  /** The version on the server, exactly as it is stored there. */
  #stored = ABSENT;
  /** What this tab's changes build on: `#stored` with defaults filled in, or a new draft. */
  #base: Json;
  #doc: Json;
  #sent?: { key: string; doc: Json };
  #entry = new JournalEntry();
  #wantsRefresh = false;
  #running?: Promise<void>;

  /** A new draft is not sent to the server until it is first changed. */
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

  /** Starts saving. Resolves when everything is saved, or the server has refused. */
  settle(): Promise<void> {
    return this.#running ??= Promise.resolve().then(() => this.#run());
  }

  async #run() {
    while (this.isBehind.value || this.#wantsRefresh) {
      try {
        await (this.isBehind.value ? this.#save() : this.#refresh());
        this.failure.value = undefined;
      } catch (error) {
        if (!this.isBehind.value) break; // Only a refresh failed, and the next poll repeats it.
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

  /** Merges in the server's version. In a conflict it wins, and ours is saved as a new draft. */
  #merge(stored?: Schemas["ScenarioDraft"]) {
    this.wasDeleted.value = !stored;
    if (stored) {
      const [before, theirs] = [this.#doc, withDefaults(stored)];
      const clashes: string[][] = [];
      this.#doc = merged(this.#base, before, theirs, (path) => void clashes.push(path));
      if (clashes.length) saveConflictCopy(this.id, before, clashes);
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
    await Promise.resolve(); // Write only the last of a burst of changes, as from a stroke.
    if (doc !== this.#doc) return;
    const since = (older: Json) => edits(older, doc, RECORD_DEPTH);
    const unsaved = {
      draft: this.id,
      edits: since(this.#stored.revision ? this.#base : {}),
      sent: sent && { key: sent.key, edits: since(sent.doc) },
    };
    // Full browser storage must not stop the save. The page warns while `isInJournal` is false.
    await this.#entry.write(isBehind ? unsaved : undefined).then(() => {
      if (doc === this.#doc) this.isInJournal.value = true;
    }, console.error);
  }
}

function saveConflictCopy(draft: string, version: Json, clashes: string[][]) {
  const copy = new Saver(randomId(), {});
  copy.change(renamed(version, "conflicting copy"));
  conflictCopies.value = [...conflictCopies.value, copy];
  const over = some([...new Set(clashes.map((path) => placeOf(version, path)))]);
  conflicts.value = [...conflicts.value, { draft, over, copy: copy.id, name: shownName(copy.doc) }];
}

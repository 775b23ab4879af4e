/** The scenario being made: its undo history and its review. */

import { effect, signal } from "@preact/signals";
import { randomId, Unreachable, unwrap } from "../../../api/client.ts";
import { asHost } from "../../../api/host.ts";
import type { Scenario, Schemas } from "../../../api/types.ts";
import { type Stored, stored } from "../../../ui/stored.ts";
import { mapRecords } from "./changes.ts";
import { equal, merged } from "./merging.ts";
import type { Saver } from "./saver.ts";

const MOST_UNDOS = 200;
const PAUSE_MS = 400;
const RETRY_MS = 3000;
const REVIEW_TIMEOUT_MS = 120_000;

interface History {
  past: Scenario[];
  now: Scenario;
  future: Scenario[];
}

/** Not a count, which would tell a player how many units they have not seen. */
export function slugId(name: string): string {
  const slug = name.toLowerCase().replaceAll(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "").slice(0, 30);
  return `${slug || "x"}-${randomId().slice(0, 5)}`;
}

export function asFile(scenario: object, name = "scenario.json"): File {
  return new File([JSON.stringify(scenario)], name, { type: "application/json" });
}

export function shownName({ name }: { name?: unknown }): string {
  return String(name ?? "").trim() || "Unnamed draft";
}

/** Without the pictures that nothing shows. */
function pruned(doc: Scenario): Scenario {
  const shown = [doc.backdrop, ...Object.values(doc.battles)].map((holder) => holder?.picture);
  const pictures = Object.entries(doc.pictures).filter(([id]) => shown.includes(id));
  return { ...doc, pictures: Object.fromEntries(pictures) };
}

export class Draft {
  readonly review = signal<Schemas["Review"] | undefined>(undefined);
  /** Why the last request for a review failed. */
  readonly reviewFailure = signal<Error | undefined>(undefined);
  readonly #history;
  #lastRun?: unknown;

  constructor(readonly saver: Saver) {
    this.#history = signal<History>({ past: [], now: saver.doc as Scenario, future: [] });
    // Undo takes back this tab's changes only, so another tab's go into every version.
    saver.onMerge = (before, after) => {
      const { past, future } = this.#history.value;
      const rebased = (version: Scenario) => merged(before, version, after) as Scenario;
      const now = after as Scenario;
      const undos = past.map(rebased).filter((version, n, all) =>
        !equal(version, all[n + 1] ?? now)
      );
      this.#history.value = { past: undos, now, future: future.map(rebased) };
    };
    effect(() => this.#startReview(this.doc));
  }

  get doc(): Scenario {
    return this.#history.value.now;
  }

  get canUndo() {
    return this.#history.value.past.length > 0;
  }

  get canRedo() {
    return this.#history.value.future.length > 0;
  }

  /** Changes in one `run`, such as a stroke of a brush or a word being typed, undo together. */
  set(changes: Partial<Scenario>, run?: unknown) {
    const { past, now } = this.#history.value;
    const joins = run !== undefined && run === this.#lastRun;
    const undos = joins ? past : [...past, now].slice(-MOST_UNDOS);
    this.#go({ past: undos, now: pruned({ ...now, ...changes }), future: [] }, run);
  }

  undo() {
    const { past, now, future } = this.#history.value;
    if (past.length) {
      this.#go({ past: past.slice(0, -1), now: past.at(-1)!, future: [now, ...future] });
    }
  }

  redo() {
    const { past, now, future: [next, ...future] } = this.#history.value;
    if (next) this.#go({ past: [...past, now], now: next, future });
  }

  /** As it is played or downloaded. */
  get finished(): Scenario {
    return pruned(this.doc);
  }

  /** For what is typed and waits for a button, so that it outlasts a reload. */
  stored<T>(name: string, initial: T): Stored<T> {
    return stored(`warcouncil.unsent-in-draft.${this.saver.id}.${name}`, initial);
  }

  pictureUrl(id?: string): string | undefined {
    const data = id && this.doc.pictures[id];
    return data && (data.startsWith("data:") ? data : `data:image/webp;base64,${data}`);
  }

  #go(history: History, run?: unknown) {
    this.#lastRun = run;
    this.#history.value = history;
    this.saver.change(history.now);
  }

  /** Gives the way to stop it. */
  #startReview(doc: Scenario): () => void {
    const ask = async () => {
      try {
        const review = await fetchReview(doc);
        if (doc === this.doc) [this.review.value, this.reviewFailure.value] = [review, undefined];
      } catch (error) {
        if (doc !== this.doc) return;
        this.reviewFailure.value = error as Error;
        timer = setTimeout(ask, error instanceof Unreachable ? RETRY_MS : 5 * RETRY_MS);
      }
    };
    let timer = setTimeout(ask, PAUSE_MS);
    this.review.value = undefined;
    return () => clearTimeout(timer);
  }
}

function fetchReview(doc: Scenario) {
  // Pictures would only slow it. Starting the game checks them.
  const battles = mapRecords(doc.battles, (plan) => ({ ...plan, picture: undefined }));
  const body = new FormData();
  body.set("file", asFile({ ...doc, battles, backdrop: undefined, pictures: {} }));
  const signal = AbortSignal.timeout(REVIEW_TIMEOUT_MS);
  return unwrap(asHost().POST("/api/scenarios/review", { body: body as never, signal }));
}

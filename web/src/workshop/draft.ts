/** The scenario being made: its undo history, its place in this browser, and its review. */

import { effect, signal } from "@preact/signals";
import * as kept from "idb-keyval";
import { answer, randomKey } from "../api/client.ts";
import { asHost } from "../api/host.ts";
import { fetchLibrary } from "../api/library.ts";
import type { Scenario, Schemas } from "../api/types.ts";
import { attempt } from "../ui/Notices.tsx";
import { mapped } from "./changes.ts";

const KEY = "warcouncil.draft";
const MOST_UNDOS = 200;
const PAUSE_MS = 400;

export async function blank(): Promise<Scenario> {
  const { rules } = await fetchLibrary();
  const tables = { factions: {}, champions: {}, units: {}, battles: {}, provinces: {}, notes: {} };
  return {
    format: 1,
    name: "A new war",
    description: "",
    rules,
    relations: [],
    pictures: {},
    ...tables,
  };
}

export function keptDraft(): Promise<Scenario | undefined> {
  return kept.get(KEY);
}

/** Not a count, which would tell a player how many units they have not seen. */
export function newId(name: string): string {
  const slug = name.toLowerCase().replaceAll(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "").slice(0, 30);
  return `${slug || "x"}-${randomKey().slice(0, 5)}`;
}

export function asFile(scenario: Scenario, name = "scenario.json"): File {
  return new File([JSON.stringify(scenario)], name, { type: "application/json" });
}

export class Draft {
  readonly review = signal<Schemas["Review"] | undefined>(undefined);
  /** Whether the latest change has reached this browser's storage. */
  readonly isKept = signal(true);
  readonly #history;
  #lastRun?: unknown;

  constructor(scenario: Scenario) {
    this.#history = signal({ past: [] as Scenario[], now: scenario, future: [] as Scenario[] });
    effect(() => void this.#keep(this.doc));
    effect(() => {
      const { doc } = this;
      const timer = setTimeout(() => this.#fetchReview(doc), PAUSE_MS);
      this.review.value = undefined;
      return () => clearTimeout(timer);
    });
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
    this.#lastRun = run;
    const undos = joins ? past : [...past, now].slice(-MOST_UNDOS);
    this.#history.value = { past: undos, now: { ...now, ...changes }, future: [] };
  }

  /** With a whole scenario, which may have no backdrop to take the old one's place. */
  replace(scenario: Scenario) {
    this.set({ backdrop: undefined, ...scenario });
  }

  undo() {
    const { past, now, future } = this.#history.value;
    this.#lastRun = undefined;
    if (past.length) {
      this.#history.value = {
        past: past.slice(0, -1),
        now: past.at(-1)!,
        future: [now, ...future],
      };
    }
  }

  redo() {
    const { past, now, future: [next, ...future] } = this.#history.value;
    this.#lastRun = undefined;
    if (next) this.#history.value = { past: [...past, now], now: next, future };
  }

  /** As it is played or saved: without the pictures that nothing shows any more. */
  get finished(): Scenario {
    const { backdrop, battles, pictures } = this.doc;
    const shown = [backdrop?.picture, ...Object.values(battles).map((it) => it.picture)];
    return {
      ...this.doc,
      pictures: Object.fromEntries(Object.entries(pictures).filter(([id]) => shown.includes(id))),
    };
  }

  pictureUrl(id?: string): string | undefined {
    return id && `data:image/webp;base64,${this.doc.pictures[id]}`;
  }

  async #keep(doc: Scenario) {
    this.isKept.value = false;
    const saved = await attempt(async () => (await kept.set(KEY, doc), true));
    if (saved && doc === this.doc) this.isKept.value = true;
  }

  async #fetchReview(doc: Scenario) {
    // The server made the pictures, so they need no review, and would only slow it.
    const battles = mapped(doc.battles, (it) => ({ ...it, picture: undefined }));
    const body = new FormData();
    body.set("file", asFile({ ...doc, battles, backdrop: undefined, pictures: {} }));
    const review = await attempt(() =>
      answer(asHost().POST("/api/scenarios/review", { body: body as never }))
    );
    if (doc === this.doc) this.review.value = review;
  }
}

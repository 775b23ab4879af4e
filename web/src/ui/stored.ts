/** Unsent form values, which survive navigation and reloads, and are shared between tabs. */

import { Signal } from "@preact/signals";

const inUse = new Map<string, Stored<unknown>>();

/** A signal that is stored in this browser for as long as it differs from its initial value. */
export class Stored<T> extends Signal<T> {
  constructor(readonly key: string, readonly initial: T) {
    super(initial);
    this.reload();
  }

  override get value(): T {
    return super.value;
  }

  override set value(now: T) {
    super.value = now;
    const written = JSON.stringify(now);
    if (written === JSON.stringify(this.initial)) localStorage.removeItem(this.key);
    else localStorage.setItem(this.key, written);
  }

  reset() {
    this.value = this.initial;
  }

  /** Reads the stored value without writing, which could undo another tab's typing. */
  reload() {
    super.value = JSON.parse(localStorage.getItem(this.key) ?? "null") ?? this.initial;
  }
}

/** One key always gives the same signal, so a component may ask for it at each render. */
export function stored<T>(key: string, initial: T): Stored<T> {
  if (!inUse.has(key)) inUse.set(key, new Stored(key, initial));
  return inUse.get(key) as Stored<T>;
}

/** The stored JSON of some values at one moment, by storage key. */
export type Saved = Record<string, string | null>;

export function savedNow(values: Stored<unknown>[] = []): Saved {
  return Object.fromEntries(values.map(({ key }) => [key, localStorage.getItem(key)]));
}

/** Resets the values of a form that was sent, except those that were edited after `savedNow`. */
export function resetUnedited(sent: Saved = {}) {
  for (const [key, json] of Object.entries(sent)) {
    if (localStorage.getItem(key) !== json) continue;
    localStorage.removeItem(key);
    inUse.get(key)?.reload();
  }
}

addEventListener("storage", ({ key }) => inUse.get(key!)?.reload());

/** Unsent text and choices, which outlast navigation and a reload, and show in every tab. */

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

  /** It stores nothing, which could undo what another tab has typed meanwhile. */
  reload() {
    super.value = JSON.parse(localStorage.getItem(this.key) ?? "null") ?? this.initial;
  }
}

/** One key always gives the same signal, so a component may ask for it at each render. */
export function stored<T>(key: string, initial: T): Stored<T> {
  if (!inUse.has(key)) inUse.set(key, new Stored(key, initial));
  return inUse.get(key) as Stored<T>;
}

/** Resets a kept value that has been sent, unless it was changed after it was `written`. */
export function spend(key: string, written: string | null) {
  if (localStorage.getItem(key) !== written) return;
  localStorage.removeItem(key);
  inUse.get(key)?.reload();
}

addEventListener("storage", ({ key }) => inUse.get(key!)?.reload());

/** Runs clicks and keys in order, holding back those that need up-to-date options. */

import { effect, signal, untracked } from "@preact/signals";

/** When an input was made, and the seq of the view that the user saw. */
export interface Press {
  at: number;
  seq: number;
}

interface QueuedInput {
  press: Press;
  act(): void;
  isReady(): boolean;
}

export class InputQueue {
  readonly #queue = signal<QueuedInput[]>([]);
  #running?: Press;

  /** While `cannotWait` holds, as when offline, inputs run at once with the old options. */
  constructor(readonly viewSeq: () => number, readonly cannotWait: () => boolean) {
    effect(() => void (this.#isDue(this.#queue.value[0]) && queueMicrotask(() => this.#advance())));
    // The queue is only in memory, so flush it to the outbox before the page closes.
    addEventListener("pagehide", () => this.#advance(true));
  }

  get waiting(): number {
    return this.#queue.value.length;
  }

  /** Runs `act` after all earlier inputs, once `isReady`. If nothing waits, it runs at once. */
  add<T>(act: (press: Press) => T | Promise<T>, isReady = () => true): Promise<T> {
    if (this.#running) return Promise.resolve(act(this.#running));
    return new Promise((resolve) =>
      untracked(() => {
        const press = { at: Date.now(), seq: this.viewSeq() };
        const input = { press, isReady, act: () => resolve(act(press)) };
        this.#queue.value = [...this.#queue.value, input];
        this.#advance();
      })
    );
  }

  #isDue(input?: QueuedInput): boolean {
    return Boolean(input && (input.isReady() || this.cannotWait()));
  }

  #advance(leaving = false) {
    for (let next; (next = this.#queue.value[0]) && (leaving || this.#isDue(next));) {
      this.#queue.value = this.#queue.value.slice(1);
      this.#running = next.press;
      try {
        next.act();
      } finally {
        this.#running = undefined;
      }
    }
  }
}

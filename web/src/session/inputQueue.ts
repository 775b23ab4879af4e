/** Keeps a quick hand's presses in order, where what one means depends on the server's options. */

import { effect, signal, untracked } from "@preact/signals";

/** When a press was made, and which view its user saw. */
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

  /** While no answer can be expected, a gesture makes do with the options that are at hand. */
  constructor(readonly viewSeq: () => number, readonly cannotWait: () => boolean) {
    effect(() => void (this.#isDue(this.#queue.value[0]) && queueMicrotask(() => this.#advance())));
    // The line is in memory alone, so its commands must reach the outbox before the page goes.
    addEventListener("pagehide", () => this.#advance(true));
  }

  get waiting(): number {
    return this.#queue.value.length;
  }

  /** It acts after all that were made before it, and at once if it can. */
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

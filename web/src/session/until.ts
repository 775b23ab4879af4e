import { effect } from "@preact/signals";

/** Resolves once a condition on signals holds. */
export function until(condition: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    effect(function () {
      if (!condition()) return;
      resolve();
      this.dispose();
    });
  });
}

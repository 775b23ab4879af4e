import { useSignal } from "@preact/signals";

/** Returns whether some work is running, and a function that runs work and tracks it. */
export function useBusy() {
  const busy = useSignal(false);
  async function run<T>(work: () => Promise<T>): Promise<T> {
    busy.value = true;
    return await work().finally(() => busy.value = false);
  }
  return [busy, run] as const;
}

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Refused, type Reply, unwrap } from "./client.ts";

const EVERY_MS = 2000;

/**
 * Polls for data that the stream does not carry, such as who is online. The last result stays while
 * the server is unreachable, and is cleared if the server refuses.
 */
export function usePolled<T>(ask: () => Reply<T>, everyMs = (_latest?: T) => EVERY_MS) {
  const latest = useSignal<T | undefined>(undefined);
  const calls = useRef({ asked: 0, shown: 0 }).current;

  async function refresh() {
    const call = ++calls.asked;
    const show = (found?: T) => {
      if (call < calls.shown) return; // A later request has already been answered.
      calls.shown = call;
      latest.value = found;
    };
    await unwrap(ask()).then(show, (error) => error instanceof Refused && show());
  }

  const interval = everyMs(latest.value);
  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, interval);
    return () => clearInterval(timer);
  }, [interval]);

  return [latest, refresh] as const;
}

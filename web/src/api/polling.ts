import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { attempt } from "../ui/Notices.tsx";
import { answer, type Reply } from "./client.ts";

const EVERY_MS = 2000;

/** What the stream does not carry, such as who is online, asked for while a page shows it. */
export function usePolled<T>(ask: () => Reply<T>) {
  const latest = useSignal<T | undefined>(undefined);

  async function refresh() {
    // A lost connection has its own banner, and the next refresh tries again.
    latest.value = await answer(ask()).catch(() => latest.value);
  }

  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, EVERY_MS);
    return () => clearInterval(timer);
  }, []);

  /** Waits until a change shows. It gives nothing if the change was refused. */
  async function change<Data>(reply: Reply<Data>): Promise<{ data: Data } | undefined> {
    const done = await attempt(async () => ({ data: await answer(reply) }));
    await refresh();
    return done;
  }

  return [latest, change] as const;
}

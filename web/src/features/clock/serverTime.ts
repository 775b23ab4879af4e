import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { unwrap } from "../../api/client.ts";
import { Session } from "../../session/session.ts";

const TICK_MS = 250;
const SYNC_MS = 60_000;

/** The server's time in Unix seconds, once known. The browser's own clock may be wrong. */
export function useServerTime(session: Session): number | undefined {
  const now = useSignal<number | undefined>(undefined);
  const connection = session.connection.value;

  useEffect(() => {
    let offset: number | undefined;
    const elapsed = () => performance.now() / 1000;
    const tick = () => offset !== undefined && (now.value = Math.floor(elapsed() + offset));

    async function sync() {
      const asked = elapsed();
      const params = { path: { game: session.game } };
      const reply = session.api.GET("/api/games/{game}/clock/time", { params });
      const time = await unwrap(reply).catch(() => undefined);
      if (time) offset = time.now - (asked + elapsed()) / 2;
      tick();
    }

    sync();
    const timers = [setInterval(tick, TICK_MS), setInterval(sync, SYNC_MS)];
    // Sync again on waking: `performance.now` stands still while a phone sleeps.
    document.addEventListener("visibilitychange", sync);
    return () => {
      timers.forEach(clearInterval);
      document.removeEventListener("visibilitychange", sync);
    };
  }, [connection]);

  return now.value;
}

import type { Session } from "../game/session.ts";
import { Keeping } from "./Keeping.tsx";
import { Proof } from "./Proof.tsx";
import { Replay } from "./Replay.tsx";
import { Rewind } from "./Rewind.tsx";

export function HistoryPage({ session }: { session: Session }) {
  return (
    <main class="scrolls">
      <div class="sheet">
        <Replay session={session} />
        {session.runsGame && <Rewind session={session} />}
        <Proof session={session} />
        {session.keepsGame && <Keeping session={session} />}
      </div>
    </main>
  );
}

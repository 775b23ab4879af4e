import type { Session } from "../../session/session.ts";
import { Keeping } from "./GameAdmin.tsx";
import { Proof } from "./DiceRecord.tsx";
import { Replay } from "./ReplayList.tsx";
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

import type { Session } from "../../session/session.ts";
import { DiceRecord } from "./DiceRecord.tsx";
import { GameAdmin } from "./GameAdmin.tsx";
import { ReplayList } from "./ReplayList.tsx";
import { Rewind } from "./Rewind.tsx";

export function HistoryPage({ session }: { session: Session }) {
  return (
    <main class="scrolls">
      <div class="sheet">
        <ReplayList session={session} />
        {session.runsGame && <Rewind session={session} />}
        <DiceRecord session={session} />
        {session.administers && <GameAdmin session={session} />}
      </div>
    </main>
  );
}

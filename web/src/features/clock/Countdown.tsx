import { useSignal } from "@preact/signals";
import type { Schemas } from "../../api/types.ts";
import type { Session } from "../../session/session.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { CountdownList } from "./CountdownList.tsx";
import { useServerTime } from "./serverTime.ts";
import { briefly, type Due, secondsLeft, span } from "./time.ts";

const LAST_OF_PLANNING = 3600;
const LAST_OF_A_TURN = 15;

/** The top bar's countdown: the one most relevant to the seat. A click lists them all. */
export function Countdown({ session }: { session: Session }) {
  const { clock } = session.view;
  const due = clock && mostRelevant(session, clock);
  return due ? <Ticking session={session} clock={clock} due={due} /> : null;
}

function mostRelevant(session: Session, { orders, turns }: Schemas["Clock"]): Due | undefined {
  const all = Object.entries(turns);
  const shown = all.find(([id]) => session.page.value === `battle:${id}`);
  const own = all.find(([, due]) => session.plays(due.champion));
  return (shown ?? own)?.[1] ?? orders ?? all[0]?.[1];
}

function Ticking({ session, clock, due }: { session: Session; clock: Schemas["Clock"]; due: Due }) {
  const now = useServerTime(session);
  const open = useSignal(false);
  if (now === undefined) return null;
  const forOrders = "cycle" in due;
  const left = secondsLeft(due, now);
  const urgent = left < (forOrders ? LAST_OF_PLANNING : LAST_OF_A_TURN);
  const [caption, figure] = {
    running: forOrders
      ? urgent ? ["Orders due in", span(left)] : ["Orders due", briefly(due.ends, now)]
      : ["Turn ends in", span(left)],
    paused: [
      forOrders ? "Deadline paused" : "Timer paused",
      forOrders && due.keeps_date ? "Waits for GM" : span(left),
    ],
    passed: [forOrders ? "Orders" : "Turn", "Time is up"],
    missed: ["Deadline missed", "Waits for GM"],
  }[due.state];
  return (
    <>
      <button
        type="button"
        class={`countdown ${due.state} ${urgent ? "urgent" : ""}`}
        aria-haspopup="dialog"
        onClick={() => open.value = true}
      >
        <small>{caption}</small> <b>{figure}</b>
      </button>
      {open.value && (
        <Dialog title="The clock" onClose={() => open.value = false}>
          <CountdownList session={session} clock={clock} now={now} />
        </Dialog>
      )}
    </>
  );
}

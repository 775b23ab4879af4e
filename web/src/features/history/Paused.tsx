import type { Session } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";
import { listed, titled } from "../../ui/words.ts";

/** A banner for when timers and computer players wait for the GM, such as after a rewind. */
export function Paused({ session }: { session: Session }) {
  const { view, archived } = session;
  const battles = Object.values(view.battles).filter((battle) => battle.paused).map((battle) =>
    battle.name
  );
  if (archived.value) return null;
  if (!view.paused && !battles.length) return <ClockStopped session={session} />;
  const resume = () => session.send("POST /rewind/resume", { what: "Let play go on" });
  return (
    <div class="halted">
      <span>
        The GM rewound {view.paused ? "the game" : listed(battles)}.{" "}
        Timers and computer players are waiting.
      </span>
      {session.runsGame && <Button look="primary" onPress={resume}>Let play go on</Button>}
    </div>
  );
}

/** Says why the clock stopped advancing the cycle. Only a GM's view has the reason. */
function ClockStopped({ session: { view: { campaign, cycle_run } } }: { session: Session }) {
  if (!campaign || !cycle_run?.stopped_by) return null;
  const why = { encounter: "for an encounter", rewind: "after the rewind" }[cycle_run.stopped_by];
  return (
    <div class="halted">
      The clock stopped in {titled(campaign.phase)} {why}. Run the rest of this cycle by hand.
    </div>
  );
}

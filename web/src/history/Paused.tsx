import type { Session } from "../game/session.ts";
import { Button } from "../ui/Button.tsx";
import { listed } from "../words.ts";

/** Shown from a rewind until the GM lets play go on. */
export function Paused({ session }: { session: Session }) {
  const { view, archived } = session;
  const battles = Object.values(view.battles).filter((it) => it.paused).map((it) => it.name);
  if (archived.value || (!view.paused && !battles.length)) return null;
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

/** The brief signs of what has just happened: a blow, its damage, a unit giving way. */

import { useRef } from "preact/hooks";
import type { Battle, GameEvent } from "../api/types.ts";
import { centre, translate } from "./geometry.ts";
import type { Table } from "./table.ts";

const BEAT_MS = 450;
const MOST_BEATS = 6;

interface Sign {
  unit: string;
  text: string;
  from?: string;
}

function signOf(event: GameEvent): Sign | undefined {
  switch (event.type) {
    case "attack":
    case "cut_down":
      return {
        unit: event.target,
        from: event.attacker,
        text: event.damage ? `−${event.damage}` : "No harm",
      };
    case "morale":
      return event.reason === "regroup"
        ? undefined
        : { unit: event.unit, text: event.passed ? "Holds" : "Fails!" };
    case "destroyed":
      return { unit: event.unit, text: "Wiped out" };
    case "fled":
      return { unit: event.unit, text: "Flees" };
    case "captured":
      return { unit: event.unit, text: "Captured" };
    case "struggled":
      return event.passed ? undefined : { unit: event.unit, text: "Stuck" };
  }
}

export function Flourishes({ table }: { table: Table }) {
  const latest = table.session.latest.value;
  const beforeOpening = useRef(latest);
  const before: Battle | undefined = latest?.before.battles[table.id];
  if (!latest || !before || latest === beforeOpening.current) return null;
  const signs = latest.events.filter((it) => it.battle === table.id).flatMap((it) =>
    signOf(it) ?? []
  );
  return (
    <g key={latest} aria-hidden="true">
      {signs.map(({ unit, text, from }, n) => {
        const [at, origin] = [before.units[unit]?.at, before.units[from ?? ""]?.at];
        const style = { "--delay": `${Math.min(n, MOST_BEATS) * BEAT_MS}ms` };
        return at && (
          <g key={n} class="flourish" style={style}>
            {origin && <path pathLength={1} d={`M${centre(origin)}L${centre(at)}`} />}
            <g transform={translate(at)}>
              <text class={from ? "damage" : undefined}>{text}</text>
            </g>
          </g>
        );
      })}
    </g>
  );
}

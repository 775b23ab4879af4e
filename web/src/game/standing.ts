import type { GameEvent } from "../api/types.ts";

/** Less what rewinds of the whole game have undone. Messages always stay. */
export function standing(events: GameEvent[]): GameEvent[] {
  let last = Infinity;
  return events.toReversed().filter((event) => {
    if (event.seq > last) return event.type === "message";
    if (event.type === "rewound" && !event.battle) last = event.back_to;
    return true;
  }).reverse();
}

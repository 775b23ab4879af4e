import type { GameEvent } from "../../api/types.ts";

/** Less what rewinds have undone. Messages always stay. */
export function withoutUndone(events: GameEvent[]): GameEvent[] {
  /** By battle, or for the whole game, the last seq that stands. */
  const last = new Map<string | undefined, number>();
  const undone = (seq: number, scope?: string) => seq > (last.get(scope) ?? Infinity);
  return events.toReversed().filter((event) => {
    if (undone(event.seq) || undone(event.seq, event.battle)) return event.type === "message";
    if (event.type === "rewound") last.set(event.battle, event.back_to);
    return true;
  }).reverse();
}

import type { GameEvent } from "../../api/types.ts";

/** Drops the events that a rewind has undone. Messages are never undone. */
export function withoutUndone(events: GameEvent[]): GameEvent[] {
  /** The seq that was rewound to, by battle. The key for the whole game is undefined. */
  const last = new Map<string | undefined, number>();
  const undone = (seq: number, scope?: string) => seq > (last.get(scope) ?? Infinity);
  return events.toReversed().filter((event) => {
    if (undone(event.seq) || undone(event.seq, event.battle)) return event.type === "message";
    if (event.type === "rewound") last.set(event.battle, event.back_to);
    return true;
  }).reverse();
}

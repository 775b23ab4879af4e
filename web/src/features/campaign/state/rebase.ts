/** An order replaces the one before it whole, so a quick second press must carry the first. */

import type { Order } from "../../../api/types.ts";

const alike = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Each of `taken` removes one equal item. */
function less<T>(items: T[], taken: T[]): T[] {
  return taken.reduce((left, item) => {
    const at = left.findIndex((other) => alike(other, item));
    return left.filter((_, n) => n !== at);
  }, items);
}

/** Makes the change that leads from `base` to `wanted`, on `latest`. */
export function rebasedList<T>(base: T[] = [], wanted: T[] = [], latest: T[] = []): T[] {
  if (alike(base, latest)) return wanted;
  return [...less(latest, less(base, wanted)), ...less(wanted, base)];
}

/** `wanted` was offered when the unit's order was `base`. With `moves`, it is a choice of move. */
export function rebased(base: Order = {}, wanted: Order, latest: Order = {}, moves = false): Order {
  const actions = rebasedList(base.actions, wanted.actions, latest.actions);
  const isMoved = (order: Order) => !alike(order.move ?? [], base.move ?? []);
  const decides = moves || isMoved(wanted); // Taking an attack off can take its move with it.
  const { move, onward } = decides ? wanted : latest;
  if (!decides || !isMoved(latest)) return { move, onward, actions };
  // An attack that came with the move in between goes with it.
  const others = actions.filter((action) => action.type !== "attack");
  const attack = wanted.actions?.filter((action) => action.type === "attack") ?? [];
  return { move, onward, actions: [...attack, ...others] };
}

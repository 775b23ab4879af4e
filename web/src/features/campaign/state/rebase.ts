/** Merges quick changes to an order. Each replaces the whole order, so it must include the last. */

import { alike } from "../../../api/records.ts";
import type { Order } from "../../../api/types.ts";

/** `items`, with one equal item removed for each of `taken`. */
function less<T>(items: T[], taken: T[]): T[] {
  return taken.reduce((left, item) => {
    const at = left.findIndex((other) => alike(other, item));
    return left.filter((_, n) => n !== at);
  }, items);
}

/** Applies the difference between `base` and `wanted` to `latest`. */
export function rebasedList<T>(base: T[] = [], wanted: T[] = [], latest: T[] = []): T[] {
  if (alike(base, latest)) return wanted;
  return [...less(latest, less(base, wanted)), ...less(wanted, base)];
}

/** Applies `wanted`, offered when the order was `base`, to `latest`. `moves`: it picks a move. */
export function rebased(base: Order = {}, wanted: Order, latest: Order = {}, moves = false): Order {
  const actions = rebasedList(base.actions, wanted.actions, latest.actions);
  const isMoved = (order: Order) => !alike(order.move ?? [], base.move ?? []);
  // Removing an attack can also remove the move, so `wanted` may change the move anyway.
  const decides = moves || isMoved(wanted);
  const { move, onward } = decides ? wanted : latest;
  if (!decides || !isMoved(latest)) return { move, onward, actions };
  // The move in `latest` is replaced, so drop any attack that came with it.
  const others = actions.filter((action) => action.type !== "attack");
  const attack = wanted.actions?.filter((action) => action.type === "attack") ?? [];
  return { move, onward, actions: [...attack, ...others] };
}

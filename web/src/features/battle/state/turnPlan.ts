/** The retreats and reinforcements that a player has planned. They are sent with End turn. */

import type { Facing, Schemas, Square } from "../../../api/types.ts";
import { includes, same } from "../../../graphics/board/geometry.ts";
import type { BattleModel } from "./model.ts";

type Arrival = Schemas["Reinforcement"];

interface Plan {
  turn?: string;
  /** By unit, where it stood when its retreat was planned. */
  retreats: Record<string, Square>;
  arrivals: Arrival[];
}

const NONE: Plan = { retreats: {}, arrivals: [] };

export class TurnPlan {
  readonly #stored;

  constructor(readonly model: BattleModel) {
    this.#stored = model.session.stored(`plan ${model.id}`, NONE);
  }

  /** The units that will retreat. Moving a unit cancels its retreat. */
  get retreats(): string[] {
    const [{ retreats }, { units }] = [this.#plan, this.model.battle];
    return Object.keys(retreats).filter((id) => same(units[id]?.at, retreats[id]));
  }

  /** The planned arrivals, except those whose square has been occupied since. */
  get arrivals(): Arrival[] {
    return this.#plan.arrivals.filter(({ unit, at }) =>
      this.model.battle.roster[unit]?.status === "reserve" &&
      this.model.occupants(at).every((id) => this.isRetreating(id))
    );
  }

  isRetreating(unit: string): boolean {
    return this.retreats.includes(unit);
  }

  arrivalOf(unit: string): Arrival | undefined {
    return this.arrivals.find((arrival) => arrival.unit === unit);
  }

  arrivalAt(square: Square): Arrival | undefined {
    return this.arrivals.find(({ at }) => same(at, square));
  }

  /** The squares that will be free after the plan, given those that are free now. */
  free(now: Square[]): Square[] {
    const vacated = this.retreats.map((id) => this.#plan.retreats[id]);
    const taken = this.arrivals.map(({ at }) => at);
    return [...now, ...vacated].filter((square) => !includes(taken, square));
  }

  toggleRetreat(unit: string) {
    const { [unit]: _, ...others } = this.#plan.retreats;
    const { at } = this.model.battle.units[unit];
    this.#change({ retreats: this.isRetreating(unit) ? others : { ...others, [unit]: at } });
  }

  bringOn(unit: string, at: Square, facing?: Facing) {
    this.holdBack(unit);
    this.#change({ arrivals: [...this.arrivals, { unit, at, facing }] });
  }

  holdBack(unit: string) {
    this.#change({ arrivals: this.arrivals.filter((arrival) => arrival.unit !== unit) });
  }

  get #plan(): Plan {
    const { turn, onTurn } = this.model;
    return onTurn.length && this.#stored.value.turn === turn ? this.#stored.value : NONE;
  }

  #change(changes: Partial<Plan>) {
    this.#stored.value = { ...this.#plan, ...changes, turn: this.model.turn };
  }
}

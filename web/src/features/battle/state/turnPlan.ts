/** The retreats and reinforcements that a player has planned, which wait for the end of the turn. */

import type { Facing, Schemas, Square } from "../../../api/types.ts";
import type { Field } from "./model.ts";
import { includes, same } from "../../../graphics/board/geometry.ts";

type Arrival = Schemas["Reinforcement"];

interface Plan {
  turn?: string;
  /** By unit, where it stood when its retreat was planned. */
  retreats: Record<string, Square>;
  arrivals: Arrival[];
}

const NONE: Plan = { retreats: {}, arrivals: [] };

export class Pending {
  readonly #kept;

  constructor(readonly field: Field) {
    this.#kept = field.session.kept(`plan ${field.id}`, NONE);
  }

  /** A unit that has moved since no longer retreats. */
  get retreats(): string[] {
    const [{ retreats }, { units }] = [this.#plan, this.field.battle];
    return Object.keys(retreats).filter((id) => same(units[id]?.at, retreats[id]));
  }

  /** Less those whose square has been taken since. */
  get arrivals(): Arrival[] {
    return this.#plan.arrivals.filter(({ unit, at }) =>
      this.field.battle.roster[unit]?.status === "reserve" &&
      this.field.occupants(at).every((id) => this.isRetreating(id))
    );
  }

  isRetreating(unit: string): boolean {
    return this.retreats.includes(unit);
  }

  arrivalOf(unit: string): Arrival | undefined {
    return this.arrivals.find((it) => it.unit === unit);
  }

  arrivalAt(square: Square): Arrival | undefined {
    return this.arrivals.find(({ at }) => same(at, square));
  }

  /** The squares that will be free, given those that are free now. */
  free(now: Square[]): Square[] {
    const vacated = this.retreats.map((id) => this.#plan.retreats[id]);
    const taken = this.arrivals.map(({ at }) => at);
    return [...now, ...vacated].filter((square) => !includes(taken, square));
  }

  toggleRetreat(unit: string) {
    const { [unit]: _, ...others } = this.#plan.retreats;
    const { at } = this.field.battle.units[unit];
    this.#change({ retreats: this.isRetreating(unit) ? others : { ...others, [unit]: at } });
  }

  bringOn(unit: string, at: Square, facing?: Facing) {
    this.holdBack(unit);
    this.#change({ arrivals: [...this.arrivals, { unit, at, facing }] });
  }

  holdBack(unit: string) {
    this.#change({ arrivals: this.arrivals.filter((it) => it.unit !== unit) });
  }

  get #plan(): Plan {
    const { turn, onTurn } = this.field;
    return onTurn.length && this.#kept.value.turn === turn ? this.#kept.value : NONE;
  }

  #change(changes: Partial<Plan>) {
    this.#kept.value = { ...this.#plan, ...changes, turn: this.field.turn };
  }
}

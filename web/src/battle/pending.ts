/** The retreats and reinforcements that a player has planned, which wait for the end of the turn. */

import { signal } from "@preact/signals";
import type { BattleCommand, Facing, Schemas, Square } from "../api/types.ts";
import { toggled } from "../ui/fields.tsx";
import type { Field } from "./field.ts";
import { includes, same } from "./geometry.ts";

type Arrival = Schemas["Reinforcement"];

export class Pending {
  readonly retreats = signal<string[]>([]);
  readonly arrivals = signal<Arrival[]>([]);

  constructor(readonly field: Field) {}

  clear() {
    [this.retreats.value, this.arrivals.value] = [[], []];
  }

  isRetreating(unit: string): boolean {
    return this.retreats.value.includes(unit);
  }

  arrivalOf(unit: string): Arrival | undefined {
    return this.arrivals.value.find((it) => it.unit === unit);
  }

  arrivalAt(square: Square): Arrival | undefined {
    return this.arrivals.value.find(({ at }) => same(at, square));
  }

  /** The squares that will be free, given those that are free now. */
  free(now: Square[]): Square[] {
    const { units } = this.field.battle;
    const vacated = this.retreats.value.flatMap((id) => units[id] ? [units[id].at] : []);
    const taken = this.arrivals.value.map(({ at }) => at);
    return [...now, ...vacated].filter((square) => !includes(taken, square));
  }

  toggleRetreat(unit: string) {
    this.retreats.value = toggled(this.retreats.value, unit);
    this.#dropBlocked();
  }

  bringOn(unit: string, at: Square, facing?: Facing) {
    this.holdBack(unit);
    this.arrivals.value = [...this.arrivals.value, { unit, at, facing }];
  }

  holdBack(unit: string) {
    this.arrivals.value = this.arrivals.value.filter((it) => it.unit !== unit);
  }

  /** A unit that has moved no longer retreats, and may now stand where a reserve was to come on. */
  follow(command: BattleCommand) {
    if ("to" in command || command.type === "take_back") {
      this.retreats.value = toggled(this.retreats.value, command.unit, false);
    }
    this.#dropBlocked();
  }

  #dropBlocked() {
    this.arrivals.value = this.arrivals.value.filter(({ at }) =>
      this.field.occupants(at).every((id) => this.isRetreating(id))
    );
  }
}

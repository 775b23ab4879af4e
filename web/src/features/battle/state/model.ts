/** One battle as a seat sees it: who stands where, and whose they are. */

import { computed } from "@preact/signals";
import type { GameEvent, SideName, Square } from "../../../api/types.ts";
import type { Session } from "../../../session/session.ts";
import { tint } from "../../../ui/colours.ts";
import { listed } from "../../../ui/words.ts";

function bySquare(things: Record<string, { at: Square }>): Map<string, string[]> {
  return Map.groupBy(Object.keys(things), (id) => String(things[id].at));
}

export class BattleModel {
  readonly #units = computed(() => bySquare(this.battle.units));
  readonly #features = computed(() =>
    bySquare({ ...this.battle.traps, ...this.battle.structures })
  );

  constructor(readonly session: Session, readonly id: string) {}

  get view() {
    return this.session.view;
  }

  get battle() {
    return this.view.battles[this.id];
  }

  /** It names the present turn, or side's deployment. A rewind can take the battle away. */
  get turn(): string | undefined {
    const { battle } = this;
    return battle && `${battle.round} ${battle.turn} ${battle.deploying}`;
  }

  /** The champions that this seat plays and that play now waits for. */
  get onTurn(): string[] {
    return this.session.awaited(this.battle).filter((id) => this.session.plays(id));
  }

  /** Those of a side that play waits for, and that this seat does not play. */
  awaitedTeammates(side: SideName): string[] {
    return this.session.awaited(this.battle).filter((id) =>
      this.battle.champions[id].side === side && !this.session.plays(id)
    );
  }

  /** The one on turn, if this seat plays them and they are more than a stand-in. */
  get champion(): string | undefined {
    return this.onTurn.find((id) => id === this.battle.turn && !this.view.champions[id].stand_in);
  }

  /** The units that the tray shows: those on turn, or else all that this seat commands. */
  get army(): string[] {
    const { onTurn, battle: { roster, order } } = this;
    const played = this.session.isGm ? [] : order.filter((id) => this.session.plays(id));
    const champions = onTurn.length ? onTurn : played;
    return Object.keys(roster).filter((id) =>
      champions.includes(roster[id].champion) && ["fielded", "reserve"].includes(roster[id].status)
    );
  }

  get reserves(): string[] {
    if (!this.onTurn.length) return [];
    return this.army.filter((id) => this.battle.roster[id].status === "reserve");
  }

  /** With no campaign, there is no other log for what is told of the whole game. */
  concerns(event: GameEvent): boolean {
    return event.battle ? event.battle === this.id : !this.view.campaign;
  }

  commands(unit: string): boolean {
    return this.session.plays(this.battle.roster[unit].champion);
  }

  isActive(unit: string): boolean {
    return this.onTurn.includes(this.battle.roster[unit].champion);
  }

  /** A closed battle may name one that the GM has removed since. */
  factionName(faction: string): string {
    return this.view.factions[faction]?.name ?? "a faction that is gone";
  }

  sideName(side: SideName): string {
    return listed(this.battle.sides[side].factions.map((id) => this.factionName(id)));
  }

  sideTint(side: SideName) {
    return tint(this.view.factions, this.battle.sides[side].factions[0]);
  }

  /** A closed battle keeps its units as they were, whatever has become of them since. */
  sheet(unit: string) {
    return this.battle.roster[unit].final ?? this.view.units[unit];
  }

  unitTint(unit: string) {
    return tint(this.view.factions, this.sheet(unit).faction);
  }

  /** The stats that a unit has in this battle. */
  stats(unit: string) {
    return this.battle.roster[unit].stats ?? this.sheet(unit).battle!;
  }

  /** What its counter is drawn from. */
  counter(unit: string) {
    const round = this.battle.roster[unit].side === "defender";
    return { unit: { ...this.sheet(unit), battle: this.stats(unit) }, round };
  }

  occupants(square: Square): string[] {
    return this.#units.value.get(String(square)) ?? [];
  }

  /** The structure there, or else the trap. */
  featureAt(square: Square): string | undefined {
    return this.#features.value.get(String(square))?.at(-1);
  }

  /** Where to look for a unit: its square, or the zone where it would come on. */
  whereabouts(unit: string): Square | undefined {
    const { units, roster, sides } = this.battle;
    return units[unit]?.at ?? sides[roster[unit].side].zones[0];
  }
}

/** What one player is doing at the table: the unit in hand, and what each pick then means. */

import { batch, computed, effect, signal } from "@preact/signals";
import { insist } from "../api/client.ts";
import type { BattleCommand, Facing, Options, Schemas, SideName, Square } from "../api/types.ts";
import { tint } from "../game/colours.ts";
import { type Session, until } from "../game/session.ts";
import { toggled } from "../ui/fields.tsx";
import { attempt } from "../ui/Notices.tsx";
import { listed } from "../words.ts";
import { includes, same } from "./geometry.ts";
import { Menu, standingOn, type Strike, type Walk } from "./menu.ts";

export type Gait = "move" | "forced" | "disengage" | "drive";
export type Plan = { strike: Strike } | { walk: Walk };

/** While one is in hand, picking a square gives its command for that square. */
export interface Brush {
  title: string;
  hint: string;
  /** Those to light up. */
  squares?(): Square[];
  /** It is put down after one use. */
  once?: boolean;
  command(at: Square): BattleCommand | undefined;
}

/** Squares that the GM is marking out for a side. */
export interface Marking {
  side: SideName;
  what: "zones" | "area";
  squares: Square[];
}

export class Table {
  readonly menu = signal(new Menu());
  readonly selected = signal<string | undefined>(undefined);
  readonly gait = signal<Gait>("move");
  readonly freeOf = signal<string[] | undefined>(undefined);
  /** Under the pointer, or the keyboard's cursor. */
  readonly cursor = signal<Square | undefined>(undefined);
  /** Picked once, to see the odds. A second pick commits. */
  readonly aimed = signal<Square | undefined>(undefined);
  /** Which of the attacks on the aimed square is being weighed. */
  readonly variant = signal<number | undefined>(undefined);
  /** The structure or trap that was picked. */
  readonly inspected = signal<string | undefined>(undefined);
  readonly brush = signal<Brush | undefined>(undefined);
  readonly followed = signal<Square | undefined>(undefined);
  readonly marking = signal<Marking | undefined>(undefined);
  /** These two wait for the end of the turn. */
  readonly retreats = signal<string[]>([]);
  readonly arrivals = signal<Schemas["Reinforcement"][]>([]);
  readonly #sending = signal(false);

  constructor(readonly session: Session, readonly id: string) {}

  /** Keeps the options and the choices in step with the battle, until the result is called. */
  watch(): () => void {
    // A rewind can take the battle away, and these hear of it before its page is gone.
    const turn = computed(() =>
      this.battle && `${this.battle.round} ${this.battle.turn} ${this.battle.deploying}`
    );
    const stops = [
      effect(() => void (this.battle && this.#fetchMenu(this.view.seq))),
      turn.subscribe(() =>
        batch(() => {
          [this.retreats.value, this.arrivals.value] = [[], []];
          [this.gait.value, this.aimed.value] = ["move", undefined];
          if (this.battle?.deploying) this.select(this.reserves[0]);
        })
      ),
    ];
    return () => stops.forEach((stop) => stop());
  }

  get view() {
    return this.session.view;
  }

  get battle() {
    return this.view.battles[this.id];
  }

  get busy() {
    return this.#sending.value || this.menu.value.seq < this.view.seq;
  }

  /** The champions that this seat plays and that play now waits for. */
  get onTurn(): string[] {
    return this.session.awaited(this.battle).filter((id) => this.session.plays(id));
  }

  /** The units that the tray shows: those on turn, or else all that this seat commands. */
  get army(): string[] {
    const { roster, order } = this.battle;
    const played = this.session.isGm ? [] : order.filter((id) => this.session.plays(id));
    const champions = this.onTurn.length ? this.onTurn : played;
    return Object.keys(roster).filter((id) =>
      champions.includes(roster[id].champion) && ["fielded", "reserve"].includes(roster[id].status)
    );
  }

  get reserves(): string[] {
    if (!this.onTurn.length) return [];
    return this.army.filter((id) => this.battle.roster[id].status === "reserve");
  }

  /** The unit in hand, if this seat still knows of it. */
  get unit(): string | undefined {
    const id = this.selected.value;
    const known = id && this.battle.stage !== "closed" && Object.hasOwn(this.battle.roster, id);
    return known ? id : undefined;
  }

  commands(unit: string): boolean {
    return this.session.plays(this.battle.roster[unit].champion);
  }

  isActive(unit: string): boolean {
    return this.onTurn.includes(this.battle.roster[unit].champion);
  }

  sideName(side: SideName): string {
    return listed(this.battle.sides[side].factions.map((id) => this.view.factions[id]?.name ?? id));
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

  /** A unit's sheet, with the stats that it has in this battle. */
  stats(unit: string) {
    return this.battle.roster[unit].stats ?? this.sheet(unit).battle!;
  }

  occupants(square: Square): string[] {
    return standingOn(this.battle.units, square);
  }

  featureAt(square: Square): string | undefined {
    const { structures, traps } = this.battle;
    return Object.entries({ ...traps, ...structures }).findLast(([, it]) => same(it.at, square))
      ?.[0];
  }

  /** Where the unit in hand can go, at the chosen gait. */
  get walks(): Walk[] {
    const { unit, gait: { value: gait }, menu: { value: menu } } = this;
    if (!unit) return [];
    if (gait === "drive") return menu.all("drive", unit);
    if (gait !== "disengage") {
      const moves = menu.all("move", unit).filter((it) =>
        it.command.forced === (gait === "forced")
      );
      return [...menu.all("step", unit), ...moves];
    }
    const ways = menu.all("disengage", unit);
    const freeOf = String(this.freeOf.value ?? ways[0]?.command.free_of);
    return ways.filter((it) => String(it.command.free_of) === freeOf);
  }

  get strikes(): Strike[] {
    return this.unit ? this.menu.value.strikes(this.unit, this.battle) : [];
  }

  /** The attacks worth pointing out: not those on one's own works, or on a way in. */
  threats(unit: string): Strike[] {
    const { structures, roster } = this.battle;
    return this.menu.value.strikes(unit, this.battle).filter(({ at, targets: [{ odds }] }) => {
      const structure = structures[odds.structure ?? ""];
      const vacant = structure?.occupancy && !this.occupants(at).length;
      return !structure || !(vacant || structure.side === roster[unit].side);
    });
  }

  /** Where the unit in hand can be deployed, or come on from reserve. */
  get placements(): Square[] {
    const { unit, battle } = this;
    if (!unit || !this.isActive(unit)) return [];
    if (battle.stage === "setup") return this.menu.value.squares;
    if (battle.roster[unit].status !== "reserve") return [];
    const vacated = this.retreats.value.flatMap((id) =>
      battle.units[id] ? [battle.units[id].at] : []
    );
    const taken = this.arrivals.value.map(({ at }) => at);
    return [...this.menu.value.squares, ...vacated].filter((square) => !includes(taken, square));
  }

  planAt(square?: Square): Plan | undefined {
    const on = (strikes: Strike[]) => strikes.filter(({ at }) => same(at, square));
    const aimed = same(square, this.aimed.value) && on(this.strikes)[this.variant.value ?? -1];
    const strike = aimed || (this.unit && on(this.threats(this.unit))[0]);
    const walk = this.walks.find(({ command }) => same(command.to, square));
    return strike ? { strike } : walk && { walk };
  }

  select(unit?: string) {
    batch(() => {
      this.selected.value = unit;
      this.gait.value = "move";
      this.aimed.value = this.variant.value = this.freeOf.value = undefined;
      this.inspected.value = this.brush.value = undefined;
      if (unit) this.followed.value = this.battle.units[unit]?.at;
    });
  }

  selectNext() {
    const waiting = this.army.filter((id) => !this.battle.units[id]?.spent.includes("action"));
    const next = waiting[(waiting.indexOf(this.unit ?? "") + 1) % waiting.length];
    this.select(next);
    this.cursor.value = this.battle.units[next]?.at ?? this.placements[0];
  }

  async pick(square: Square) {
    if (this.session.connection.value === "live") await until(() => !this.busy);
    const plan = this.planAt(square);
    if (this.marking.value) this.#mark(this.marking.value, square);
    else if (this.brush.value) await this.#paint(this.brush.value, square);
    else if (includes(this.placements, square)) await this.#place(this.unit!, square);
    else if (!plan) this.#inspect(square);
    else if (same(this.aimed.value, square) || isHarmless(plan)) await this.carryOut(plan);
    else this.aim(square);
  }

  aim(square?: Square, strike?: Strike) {
    const there = this.strikes.filter(({ at }) => same(at, square));
    const chosen = there.findIndex((it) =>
      JSON.stringify(it.commands) === JSON.stringify(strike?.commands)
    );
    [this.aimed.value, this.variant.value] = [square, chosen < 0 ? undefined : chosen];
  }

  async carryOut(plan: Plan) {
    const unit = this.unit!;
    await this.send(..."walk" in plan ? [plan.walk.command] : plan.strike.commands);
    if (this.unit === unit) this.select(unit);
  }

  async face(facing: Facing) {
    const { unit, battle, arrivals } = this;
    if (!unit || !this.isActive(unit)) return;
    const fighter = battle.units[unit];
    if (!fighter) {
      arrivals.value = arrivals.value.map((it) => it.unit === unit ? { ...it, facing } : it);
    } else if (battle.stage === "setup") {
      await this.send({ type: "deploy", unit, at: fighter.at, facing });
    } else await this.send({ type: "face", unit, facing });
  }

  toggleRetreat(unit: string) {
    this.retreats.value = toggled(this.retreats.value, unit);
    this.#dropArrivals(({ at }) => same(at, this.battle.units[unit].at));
  }

  holdBack(unit: string) {
    this.#dropArrivals((it) => it.unit === unit);
  }

  async endTurn() {
    const { turn, round } = this.battle;
    const [retreat, reserves] = [this.retreats.value, this.arrivals.value];
    const ended = await this.send({ type: "end_turn", champion: turn!, round, retreat, reserves });
    if (ended) this.select();
  }

  /** Gives commands in order, up to the first that is refused. */
  async send(...commands: BattleCommand[]): Promise<boolean> {
    if (this.#sending.value) return false;
    this.#sending.value = true;
    const { api, game } = this.session;
    let accepted = true;
    for (const body of commands) {
      accepted &&= await this.session.write((params) =>
        api.POST("/api/games/{game}/battles/{battle}/commands", {
          params: { ...params, path: { game, battle: this.id } },
          body,
        })
      );
      // A unit that has moved on no longer retreats from where it stood.
      if ("to" in body || body.type === "take_back") {
        this.retreats.value = toggled(this.retreats.value, body.unit, false);
      }
    }
    this.#dropArrivals(({ at }) => {
      return this.occupants(at).some((id) => !this.retreats.value.includes(id));
    });
    this.#sending.value = false;
    return accepted;
  }

  async #fetchMenu(seq: number) {
    const { api, game } = this.session;
    const params = { path: { game, battle: this.id } };
    // Reading the connection here makes the effect run again when it comes back.
    if (this.session.connection.value !== "live") return;
    const options = await attempt(() =>
      insist(() => api.GET("/api/games/{game}/battles/{battle}/options", { params }))
    );
    if (seq === this.view.seq) this.menu.value = new Menu(seq, options as Options | undefined);
  }

  async #place(unit: string, at: Square) {
    if (this.battle.stage === "fighting") {
      this.holdBack(unit);
      this.arrivals.value = [...this.arrivals.value, { unit, at }];
      return;
    }
    const facing = this.battle.units[unit]?.facing;
    const deployed = await this.send({ type: "deploy", unit, at, facing });
    if (deployed && !facing && this.unit === unit) this.select(this.reserves[0]);
  }

  /** Picking a square again takes the next of the units that share it. */
  #inspect(square: Square) {
    const units = this.occupants(square);
    this.select(
      this.#arrivalAt(square) ?? units[(units.indexOf(this.unit ?? "") + 1) % units.length],
    );
    this.inspected.value = this.featureAt(square);
  }

  async #paint(brush: Brush, square: Square) {
    const command = brush.command(square);
    if (command && await this.send(command) && brush.once) this.brush.value = undefined;
  }

  #arrivalAt(square: Square): string | undefined {
    return this.arrivals.value.find(({ at }) => same(at, square))?.unit;
  }

  #dropArrivals(unwanted: (arrival: Schemas["Reinforcement"]) => boolean) {
    this.arrivals.value = this.arrivals.value.filter((arrival) => !unwanted(arrival));
  }

  #mark(marking: Marking, square: Square) {
    const others = marking.squares.filter((it) => !same(it, square));
    const squares = others.length < marking.squares.length ? others : [...others, square];
    this.marking.value = { ...marking, squares };
  }
}

/** Nothing is rolled or lost by it, so it needs no second look. */
export function isHarmless(plan: Plan): boolean {
  return "walk" in plan && !Object.keys(plan.walk.risks ?? {}).length;
}

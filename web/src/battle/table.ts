/** What one player is doing at the table: the unit in hand, and what each pick then means. */

import { batch, computed, effect, signal } from "@preact/signals";
import { insist } from "../api/client.ts";
import type { BattleCommand, Facing, Options, Square } from "../api/types.ts";
import { until } from "../game/session.ts";
import { attempt } from "../ui/Notices.tsx";
import type { Brush } from "./brush.ts";
import { Field } from "./field.ts";
import { includes, same } from "./geometry.ts";
import { type Gait, isHarmless, Menu, type Plan, type Strike, type Walk } from "./menu.ts";
import { Pending } from "./pending.ts";

export class Table extends Field {
  readonly menu = signal(new Menu(this));
  readonly pending = new Pending(this);
  readonly gait = signal<Gait>("move");
  readonly freeOf = signal<string[] | undefined>(undefined);
  /** Under the pointer, or the keyboard's cursor. */
  readonly cursor = signal<Square | undefined>(undefined);
  /** The square that the board keeps in sight. */
  readonly followed = signal<Square | undefined>(undefined);
  /** Picked once, to see the odds. A second pick commits. */
  readonly aimed = signal<Square | undefined>(undefined);
  readonly brush = signal<Brush | undefined>(undefined);
  readonly #unit = signal<string | undefined>(undefined);
  readonly #feature = signal<string | undefined>(undefined);
  /** Which of the attacks on the aimed square is being weighed. */
  readonly #variant = signal<string | undefined>(undefined);
  readonly #sending = signal(false);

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
          this.pending.clear();
          [this.gait.value, this.aimed.value] = ["move", undefined];
          if (this.battle?.deploying && !this.brush.value) this.select(this.reserves[0]);
        })
      ),
    ];
    return () => stops.forEach((stop) => stop());
  }

  get busy() {
    return this.#sending.value || this.menu.value.seq < this.view.seq;
  }

  /** The unit in hand, if this seat still knows of it. */
  get unit(): string | undefined {
    const id = this.#unit.value;
    const known = id && this.battle.stage !== "closed" && Object.hasOwn(this.battle.roster, id);
    return known ? id : undefined;
  }

  /** The structure or trap that was picked, if it is still there. */
  get feature(): string | undefined {
    const id = this.#feature.value;
    return id && (this.battle.structures[id] || this.battle.traps[id]) ? id : undefined;
  }

  /** Where the unit in hand can go, at the chosen gait. */
  get walks(): Walk[] {
    return this.unit ? this.menu.value.walks(this.unit, this.gait.value, this.freeOf.value) : [];
  }

  /** Where the unit in hand can be deployed, or come on from reserve. */
  get placements(): Square[] {
    const { unit, battle, menu: { value: { squares } } } = this;
    if (!unit || !this.isActive(unit)) return [];
    if (battle.stage === "setup") return squares;
    return battle.roster[unit].status === "reserve" ? this.pending.free(squares) : [];
  }

  planAt(square?: Square): Plan | undefined {
    const { unit, menu: { value: menu } } = this;
    if (!unit) return;
    const there = ({ at }: Strike) => same(at, square);
    const chosen = menu.strikes(unit).find((it) => there(it) && it.id === this.#variant.value);
    const strike = chosen ?? menu.threats(unit).find(there);
    const walk = this.walks.find(({ command }) => same(command.to, square));
    return strike ? { strike } : walk && { walk };
  }

  select(unit?: string) {
    batch(() => {
      this.#unit.value = unit;
      this.gait.value = "move";
      this.freeOf.value = this.#feature.value = this.brush.value = undefined;
      this.aim();
      if (unit) this.followed.value = this.whereabouts(unit);
    });
  }

  /** Selects a unit from off the board, and brings the cursor to it. */
  take(unit?: string) {
    this.select(unit);
    if (unit) this.cursor.value = this.whereabouts(unit);
  }

  takeNext() {
    const waiting = this.army.filter((id) => !this.battle.units[id]?.spent.includes("action"));
    this.take(waiting[(waiting.indexOf(this.unit ?? "") + 1) % waiting.length]);
  }

  /** Deployment may have begun meanwhile, and then its first unit is due. */
  putDownBrush() {
    this.brush.value = undefined;
    if (this.battle.deploying && !this.unit) this.select(this.reserves[0]);
  }

  async pick(square: Square) {
    await this.#settled();
    const plan = this.planAt(square);
    if (this.brush.value) await this.#paint(this.brush.value, square);
    else if (includes(this.placements, square)) await this.#place(this.unit!, square);
    else if (!plan) this.#inspect(square);
    else if (same(this.aimed.value, square) || isHarmless(plan)) await this.carryOut(plan);
    else this.aim(square);
  }

  aim(square?: Square, variant?: Strike) {
    [this.aimed.value, this.#variant.value] = [square, variant?.id];
  }

  async carryOut(plan: Plan) {
    const unit = this.unit!;
    await this.send(..."walk" in plan ? [plan.walk.command] : plan.strike.commands);
    if (this.unit === unit) this.select(unit);
  }

  async face(facing: Facing) {
    await this.#settled();
    const { unit, battle } = this;
    if (!unit || !this.isActive(unit)) return;
    const [fighter, arrival] = [battle.units[unit], this.pending.arrivalOf(unit)];
    if (arrival) this.pending.bringOn(unit, arrival.at, facing);
    else if (!fighter || fighter.facing === facing) return;
    else if (battle.turn) await this.send({ type: "face", unit, facing });
    else await this.send({ type: "deploy", unit, at: fighter.at, facing });
  }

  async endTurn() {
    const { turn, round } = this.battle;
    const [retreat, reserves] = [this.pending.retreats.value, this.pending.arrivals.value];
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
      this.pending.follow(body);
    }
    this.#sending.value = false;
    return accepted;
  }

  /** A quick hand is ahead of the server, and what it does next depends on the answer. */
  async #settled() {
    if (this.session.connection.value === "live") await until(() => !this.busy);
  }

  async #fetchMenu(seq: number) {
    const { api, game } = this.session;
    const params = { path: { game, battle: this.id } };
    // Reading the connection here makes the effect run again when it comes back.
    if (this.session.connection.value !== "live") return;
    if (this.session.watches) return void (this.menu.value = new Menu(this, seq));
    const options = await attempt(() =>
      insist(() => api.GET("/api/games/{game}/battles/{battle}/options", { params }))
    );
    if (seq !== this.view.seq || this.session.watches) return;
    this.menu.value = new Menu(this, seq, options as Options);
  }

  async #place(unit: string, at: Square) {
    if (this.battle.stage === "fighting") return this.pending.bringOn(unit, at);
    const facing = this.battle.units[unit]?.facing;
    const deployed = await this.send({ type: "deploy", unit, at, facing });
    if (deployed && !facing && this.unit === unit) this.select(this.reserves[0]);
  }

  /** Picking a square again takes the next of the units that share it. */
  #inspect(square: Square) {
    const units = this.occupants(square);
    const next = units[(units.indexOf(this.unit ?? "") + 1) % units.length];
    this.select(this.pending.arrivalAt(square)?.unit ?? next);
    this.#feature.value = this.featureAt(square);
  }

  async #paint(brush: Brush, square: Square) {
    if (await brush.use(square) && brush.once) this.putDownBrush();
  }
}

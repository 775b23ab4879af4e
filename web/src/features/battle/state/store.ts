/** What one player is doing at the table: the unit in hand, and what each pick then means. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { BattleCommand, Condition, Facing, Options, Square } from "../../../api/types.ts";
import { includes, same } from "../../../graphics/board/geometry.ts";
import type { Press } from "../../../session/inputQueue.ts";
import type { SendOptions } from "../../../session/session.ts";
import { toggled } from "../../../ui/forms/choices.ts";
import { load } from "../../../ui/Toast.tsx";
import { titled } from "../../../ui/words.ts";
import { type Brush, unfinishedMarking } from "./brush.ts";
import { type CommandOf, describe } from "./describe.ts";
import { BattleModel } from "./model.ts";
import {
  type AttackOption,
  BattleOptions,
  isHarmless,
  type MoveMode,
  type MoveOption,
  type Plan,
} from "./options.ts";
import { TurnPlan } from "./turnPlan.ts";

/** A second tap that comes sooner is part of a double tap, and its user has not read the odds. */
const READING_MS = 400;
/** Each leaves no chance to make good a command that was refused just before it. */
const CLOSING: BattleCommand["type"][] = [
  "end_turn",
  "finish_deployment",
  "finish_preparation",
  "close",
];

export class BattleStore extends BattleModel {
  readonly options = signal(new BattleOptions(this));
  readonly turnPlan = new TurnPlan(this);
  readonly moveMode = signal<MoveMode>("move");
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
  readonly #watched = signal(false);
  #aimedAt = 0;

  /** Keeps the options and the choices in step with the battle, until the result is called. */
  watch(): () => void {
    this.#watched.value = true;
    if (this.session.runsGame) this.brush.value = unfinishedMarking(this);
    // A rewind can take the battle away, and these hear of it before its page is gone.
    const stops = [
      () => this.#watched.value = false,
      effect(() => void (this.battle && this.#fetchOptions(this.view.seq))),
      effect(() => {
        const brush = this.brush.value;
        const lapsed = brush && this.battle && (this.battle.result || brush.hasLapsed?.());
        if (lapsed) this.session.inputs.add(() => this.#putDown(brush));
      }),
      computed(() => this.turn).subscribe(() =>
        batch(() => {
          [this.moveMode.value, this.aimed.value] = ["move", undefined];
          if (this.battle?.deploying && !this.brush.value) this.select(this.reserves[0]);
        })
      ),
    ];
    return () => stops.forEach((stop) => stop());
  }

  get busy() {
    return this.session.isSending || this.#isStale;
  }

  /** Whether the options have yet to take in the last command. */
  get #isStale() {
    return this.session.outbox.waiting.value.length > 0 || this.options.value.seq < this.view.seq;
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
  get moves(): MoveOption[] {
    return this.unit
      ? this.options.value.moves(this.unit, this.moveMode.value, this.freeOf.value)
      : [];
  }

  /** Where the unit in hand can be deployed, or come on from reserve. */
  get placements(): Square[] {
    const { unit, battle, options: { value: { squares } } } = this;
    if (!unit || !this.isActive(unit)) return [];
    if (battle.stage === "setup") return squares;
    return battle.roster[unit].status === "reserve" ? this.turnPlan.free(squares) : [];
  }

  planAt(square?: Square): Plan | undefined {
    const { unit, options: { value: options } } = this;
    if (!unit) return;
    const there = ({ at }: AttackOption) => same(at, square);
    const chosen = options.attacks(unit).find((attack) =>
      there(attack) && attack.id === this.#variant.value
    );
    const attack = chosen ?? options.threats(unit).find(there);
    const move = this.moves.find(({ command }) => same(command.to, square));
    return attack ? { attack } : move && { move };
  }

  select(unit?: string) {
    this.session.inputs.add(() =>
      batch(() => {
        this.#unit.value = unit;
        this.moveMode.value = "move";
        this.freeOf.value = this.#feature.value = this.brush.value = undefined;
        this.aim();
        if (unit) this.followed.value = this.whereabouts(unit);
      })
    );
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

  /** After any waiting tap, which was meant for the brush before. */
  takeBrush(brush: Brush) {
    this.session.inputs.add(() => void (this.brush.value = brush));
  }

  /** With `save`, it stays in hand if its squares are refused. */
  finishBrush(brush: Brush, save = false) {
    this.session.inputs.add(async () => {
      if (!save) brush.discard?.();
      if (!save || await brush.save!()) this.#putDown(brush);
    });
  }

  /** A key cannot be pressed twice by a slip, as a finger or a mouse can. */
  pick(square: Square, by: "pointer" | "key" = "pointer") {
    this.#withOptions(({ at }) => {
      const plan = this.planAt(square);
      const wasRead = at - this.#aimedAt >= (by === "key" ? 0 : READING_MS);
      if (this.brush.value) this.#paint(this.brush.value, square);
      else if (includes(this.placements, square)) this.#place(this.unit!, square);
      else if (!plan && this.#mayBeUnlistedMove(square)) this.#refuseMove(this.unit!, square);
      else if (!plan) this.#inspect(square);
      else if (isHarmless(plan)) this.carryOut(plan);
      else if (!same(this.aimed.value, square)) this.aim(square);
      else if (wasRead) this.carryOut(plan);
    });
  }

  aim(square?: Square, variant?: AttackOption) {
    if (!same(square, this.aimed.value)) this.#aimedAt = Date.now();
    [this.aimed.value, this.#variant.value] = [square, variant?.id];
  }

  carryOut(plan: Plan) {
    const commands = "move" in plan ? [plan.move.command] : plan.attack.commands;
    commands.forEach((command, n) => this.send(command, { dependent: n > 0 }));
    this.select(this.unit);
  }

  face(facing: Facing) {
    this.#withOptions(() => {
      const { unit, battle } = this;
      if (!unit || !this.isActive(unit)) return;
      const [fighter, arrival] = [battle.units[unit], this.turnPlan.arrivalOf(unit)];
      if (arrival) this.turnPlan.bringOn(unit, arrival.at, facing);
      else if (!fighter || fighter.facing === facing) return;
      else if (battle.turn) this.send({ type: "face", unit, facing });
      else this.send({ type: "deploy", unit, at: this.#squareOf(unit, "deploy"), facing });
    });
  }

  /** The GM's. The command names the unit's square, so it waits to learn of any move before it. */
  turnAsGm(unit: string, facing: Facing): Promise<boolean> {
    return this.#withOptions(() =>
      this.#isOnField(unit, `Face ${facing}`) &&
      this.send({ type: "place", unit, at: this.#squareOf(unit, "place"), facing })
    );
  }

  /** The GM's. The command names all of the unit's conditions, so it builds on those before it. */
  toggleCondition(unit: string, condition: Condition) {
    this.#withOptions(() => {
      if (!this.#isOnField(unit, titled(condition))) return;
      const { conditions } = this.#lastWaiting("set_conditions", unit) ?? this.battle.units[unit];
      this.send({ type: "set_conditions", unit, conditions: toggled(conditions, condition) });
    });
  }

  endTurn() {
    const { turn, round } = this.battle;
    // After any waiting tap, which may yet plan an arrival.
    this.session.inputs.add(() => {
      const [retreat, reserves] = [this.turnPlan.retreats, this.turnPlan.arrivals];
      this.send({ type: "end_turn", champion: turn!, round, retreat, reserves });
      this.select();
    });
  }

  send(body: BattleCommand, sending?: Partial<SendOptions>): Promise<boolean> {
    return this.session.send("POST /battles/{battle}/commands", {
      what: describe(this, body),
      path: { battle: this.id },
      body,
      dependent: CLOSING.includes(body.type),
      ...sending,
    });
  }

  /** A quick hand is ahead of the server, and what its pick means depends on the answer. */
  #withOptions<T>(act: (press: Press) => T | Promise<T>): Promise<T> {
    return this.session.inputs.add(
      (press) => this.battle && act(press),
      () => !this.#watched.value || !this.#isStale,
    );
  }

  /** While the server is out of reach, the view lacks what such a command did. */
  #lastWaiting<T extends "set_conditions" | "deploy" | "place">(type: T, unit: string) {
    const bodies = this.session.outbox.waiting.value.map(({ request }) => request?.body);
    return (bodies as ({ type?: string; unit?: string } | undefined)[])
      .findLast((body) => body?.type === type && body.unit === unit) as CommandOf<T> | undefined;
  }

  #squareOf(unit: string, movedBy: "deploy" | "place"): Square {
    return (this.#lastWaiting(movedBy, unit) ?? this.battle.units[unit]).at;
  }

  /** If it is not, the press is listed as refused. */
  #isOnField(unit: string, what: string): boolean {
    if (this.battle.units[unit]) return true;
    this.session.refuse(what, "The unit had left the field.");
    return false;
  }

  /** Whether a pick may be a move that the options at hand are too old to hold. */
  #mayBeUnlistedMove(square: Square): boolean {
    const { unit } = this;
    return Boolean(unit && this.#isStale && this.isActive(unit) && !this.occupants(square).length);
  }

  #refuseMove(unit: string, to: Square) {
    const reason = "The server had not yet said where it can go. Try again.";
    this.session.refuse(describe(this, { type: "move", unit, to }), reason);
  }

  async #fetchOptions(seq: number) {
    const { api, game } = this.session;
    const params = { path: { game, battle: this.id } };
    // Reading the connection here makes the effect run again when it comes back.
    if (this.session.connection.value !== "live") return;
    if (this.session.watches) return void (this.options.value = new BattleOptions(this, seq));
    const response = await load(() =>
      api.GET("/api/games/{game}/battles/{battle}/options", { params })
    );
    if (seq !== this.view.seq || this.session.watches) return;
    this.options.value = new BattleOptions(this, seq, response as Options);
  }

  #place(unit: string, at: Square) {
    if (this.battle.stage === "fighting") return this.turnPlan.bringOn(unit, at);
    const { reserves } = this;
    const facing = this.battle.units[unit]?.facing;
    this.send({ type: "deploy", unit, at, facing });
    const next = reserves[(reserves.indexOf(unit) + 1) % reserves.length];
    if (!facing) this.select(next === unit ? undefined : next);
  }

  /** Picking a square again takes the next of the units that share it. */
  #inspect(square: Square) {
    const units = this.occupants(square);
    const next = units[(units.indexOf(this.unit ?? "") + 1) % units.length];
    this.select(this.turnPlan.arrivalAt(square)?.unit ?? next);
    this.#feature.value = this.featureAt(square);
  }

  async #paint(brush: Brush, square: Square) {
    if (await brush.use(square) && brush.once) this.#putDown(brush);
  }

  /** Another brush may have been taken meanwhile, or deployment begun, whose first unit is due. */
  #putDown(brush: Brush) {
    if (this.brush.value !== brush) return;
    this.brush.value = undefined;
    if (this.battle?.deploying && !this.unit) this.select(this.reserves[0]);
  }
}

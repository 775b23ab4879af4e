/** What one seat is doing at the campaign map: what it has picked, and the orders it gives. */

import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import { answer, insist, type Reply } from "../api/client.ts";
import type { Formation, GmCommand, Order, OrderOptions, Schemas, Unit } from "../api/types.ts";
import { tint } from "../game/colours.ts";
import { type Session, until, type WriteParams } from "../game/session.ts";
import { attempt, notify } from "../ui/Notices.tsx";
import { listed } from "../words.ts";
import { Chart } from "./map/chart.ts";
import { Papers } from "./papers.ts";

export type Tab = "inbox" | "forces" | "reports" | "talk" | "realm" | "log";

interface CycleParams extends WriteParams {
  path: { game: string; cycle: number };
}

export class Council {
  readonly tab = signal<Tab>("forces");
  readonly unit = signal<string | undefined>(undefined);
  readonly province = signal<string | undefined>(undefined);
  /** The province under the pointer, or under the keyboard's cursor. */
  readonly cursor = signal<string | undefined>(undefined);
  readonly followed = signal<string | undefined>(undefined);
  readonly showsSupply = signal(false);
  readonly supply = signal<Record<string, Schemas["SupplyLine"]>>({});
  readonly papers: Papers;
  /** The unit whose card was open last, where a list takes up again. */
  lastPicked?: string;
  readonly #options = signal<{ unit: string; found?: OrderOptions } | undefined>(undefined);
  readonly #provinces = computed(() => this.view.provinces);
  readonly #backdrop = computed(() => this.view.backdrop);
  readonly #chart = computed(() => new Chart(this.#provinces.value, this.#backdrop.value));
  readonly #sending = signal(false);
  readonly #plotting = signal(false);
  readonly #drafts = new Map<string, Signal<string>>();

  constructor(readonly session: Session) {
    const { phase } = this.campaign;
    const ruling = session.runsGame && (phase === "execution" || phase === "resolution");
    this.tab.value = ruling ? "inbox" : phase === "narration" ? "reports" : "forces";
    this.papers = new Papers(session);
  }

  /** Keeps what is fetched in step with the view, until the result is called. */
  watch(): () => void {
    const units = computed(() => this.view.units);
    const stops = [
      this.papers.watch(),
      effect(() => void this.#fetchOptions(this.orderable, this.view.seq)),
      effect(() =>
        void (this.showsSupply.value && this.#fetchSupply(units.value, this.#provinces.value))
      ),
    ];
    return () => stops.forEach((stop) => stop());
  }

  get view() {
    return this.session.view;
  }

  get campaign() {
    return this.view.campaign!;
  }

  get tables() {
    return { ...this.view, notes: this.campaign.notes };
  }

  get chart() {
    return this.#chart.value;
  }

  get isPlanning() {
    return this.campaign.phase === "planning" && !this.campaign.ended;
  }

  /** The faction that this seat gives orders for. */
  get faction(): string | undefined {
    return this.session.watches ? undefined : this.session.seat.faction;
  }

  /** Whether this seat can give orders now, for some faction. */
  get givesOrders() {
    return this.isPlanning && !this.session.watches;
  }

  /** The picked unit, if it can be given orders now. */
  get orderable(): string | undefined {
    const id = this.unit.value;
    return id && this.isPlanning && this.commands(id) && this.whereIs(id) ? id : undefined;
  }

  get options(): OrderOptions | undefined {
    const fetched = this.#options.value;
    return fetched && fetched.unit === this.orderable ? fetched.found : undefined;
  }

  get busy() {
    return this.#sending.value || this.#plotting.value || this.#stale;
  }

  get #stale() {
    const { orderable, options } = this;
    const behind = this.#options.value?.unit !== orderable ||
      (options?.seq ?? Infinity) < this.view.seq;
    return Boolean(orderable && behind);
  }

  /** Half-typed words, which outlast the tab or card that they are typed in. */
  draft(name: string): Signal<string> {
    if (!this.#drafts.has(name)) this.#drafts.set(name, signal(""));
    return this.#drafts.get(name)!;
  }

  heardOf(id: string): (Unit & { cycle?: number }) | undefined {
    return this.view.units[id] ?? this.campaign.sightings[id];
  }

  formation(id: string): Partial<Formation> {
    return this.heardOf(id)?.campaign ?? {};
  }

  whereIs(id: string): string | undefined {
    return this.formation(id).province;
  }

  /** With those that were last seen there. */
  unitsIn(province: string): string[] {
    return Object.keys({ ...this.view.units, ...this.campaign.sightings }).filter((id) =>
      this.whereIs(id) === province
    );
  }

  unitName(id: string): string {
    return this.heardOf(id)?.name ?? "a unit that is gone";
  }

  place(id?: string): string {
    return this.view.provinces[id ?? ""]?.name ?? "off the map";
  }

  factionName(id?: string): string {
    return this.view.factions[id ?? ""]?.name ?? "nobody";
  }

  tint(faction: string) {
    return tint(this.view.factions, faction);
  }

  relation(one: string, other: string) {
    return one === other ? "allied" : this.campaign.relations[one]?.[other] ?? "hostile";
  }

  commands(id: string): boolean {
    const unit = this.view.units[id];
    if (!unit?.campaign || this.session.watches) return false;
    const { role, faction, champions } = this.session.seat;
    if (role === "champion") return champions.includes(unit.champion ?? "");
    return role === "gm" || unit.faction === faction;
  }

  orderOf(id: string) {
    return this.campaign.plans[this.view.units[id]?.faction]?.orders[id];
  }

  /** A faction's units, by name. */
  forces(faction: string): string[] {
    const { units } = this.view;
    return Object.keys(units).filter((id) => units[id].faction === faction && units[id].campaign)
      .sort((a, b) => units[a].name.localeCompare(units[b].name));
  }

  /** Those of them that this seat can give orders to. */
  fielded(faction: string): string[] {
    return this.forces(faction).filter((id) => this.commands(id) && this.whereIs(id));
  }

  /** Puts the cursor on a province, and brings it into sight. */
  show(province?: string) {
    this.followed.value = this.cursor.value = province;
  }

  select(unit?: string, province?: string) {
    this.lastPicked = unit ?? this.lastPicked;
    batch(() => {
      [this.unit.value, this.province.value] = [unit, province];
      this.followed.value = undefined;
      if (!unit && !province) return;
      this.tab.value = "forces";
      this.show(province ?? this.whereIs(unit!));
    });
  }

  /** A pick on the map: of a province, and perhaps of a counter in it. */
  async pick(province?: string, counter?: string) {
    await this.settled();
    const move = this.options?.moves.find(({ to }) => to === province);
    if (counter && (this.commands(counter) || !move)) this.select(counter);
    else if (move) await this.move(move);
    // The unit stays in hand, so that the province's card can offer a march.
    else this.select(province && this.orderable, province);
  }

  async move({ order, drops }: Schemas["MoveOption"]) {
    const saved = await this.order(order);
    if (saved) this.province.value = undefined;
    if (saved && drops.length) notify(`That move leaves out ${listed(drops)}.`);
  }

  async march(to: string) {
    const unit = this.orderable!;
    this.#plotting.value = true;
    const found = await attempt(() => answer(this.#askOptions(unit, to)));
    if (found && unit === this.orderable) await this.move(found.moves[0]);
    this.#plotting.value = false;
  }

  /** Gives the picked unit an order or, with none, takes its order back. */
  order(body?: Order) {
    const [{ api }, unit] = [this.session, this.orderable!];
    const url = "/api/games/{game}/cycles/{cycle}/orders/{unit}";
    return this.write((given) => {
      const params = { ...given, path: { ...given.path, unit } };
      return body ? api.PUT(url, { params, body }) : api.DELETE(url, { params });
    }, this.options?.seq);
  }

  gm(body: GmCommand) {
    const { api } = this.session;
    return this.write((params) =>
      api.POST("/api/games/{game}/campaign/commands", { params, body })
    );
  }

  /** One at a time, since each order builds on the one before. */
  async write(send: (params: CycleParams) => Reply<{ seq: number }>, since?: number) {
    if (this.#sending.value) return false;
    this.#sending.value = true;
    const path = { game: this.session.game, cycle: this.campaign.cycle };
    const accepted = await this.session.write((params) => send({ ...params, path }), since);
    await until(() => !this.#stale);
    this.#sending.value = false;
    return accepted;
  }

  async settled() {
    if (this.session.connection.value === "live") await until(() => !this.busy);
  }

  #askOptions(unit: string, to?: string) {
    const params = {
      path: { game: this.session.game, cycle: this.campaign.cycle, unit },
      query: { to },
    };
    return this.session.api.GET("/api/games/{game}/cycles/{cycle}/orders/{unit}/options", {
      params,
    });
  }

  async #fetchOptions(unit: string | undefined, seq: number) {
    if (!unit || this.session.connection.value !== "live") return;
    // It is refused only if the phase or the unit has changed, which the view is about to show.
    const found = await insist(() => this.#askOptions(unit)).catch(() => undefined);
    if (unit === this.orderable && seq === this.view.seq) this.#options.value = { unit, found };
  }

  /** The arguments are what it depends on. */
  async #fetchSupply(..._: unknown[]) {
    const params = { path: { game: this.session.game } };
    const lines = await attempt(() =>
      insist(() => this.session.api.GET("/api/games/{game}/supply", { params }))
    );
    this.supply.value = lines ?? {};
  }
}

/** One seat's live picture of one game, and its way of giving commands. */

import { batch, effect, signal } from "@preact/signals";
import { apply as patched } from "tiny-merge-patch";
import { type Api, api, insist, randomKey, type Reply } from "../api/client.ts";
import { type Connection, subscribe } from "../api/stream.ts";
import type { Battle, GameEvent, Player, Snapshot, Update, View } from "../api/types.ts";
import { dropSeat, fromFragment, heldSeats, holdSeat, seatUrl } from "../keyring.ts";
import { attempt } from "../ui/Notices.tsx";

const UPDATES_AT_A_TIME = 200;

export interface WriteParams {
  header: { "idempotency-key": string };
  query: { since: number };
}

export function until(condition: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    effect(function () {
      if (!condition()) return;
      resolve();
      this.dispose();
    });
  });
}

function queried(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name) ?? undefined;
}

export class Session {
  readonly api: Api;
  readonly connection = signal<Connection>("connecting");
  readonly page = signal(queried("page"));
  /** The audience that the GM is looking through. */
  readonly guise = queried("as");
  /** It is no part of the view. */
  readonly archived = signal(false);
  readonly events = signal<GameEvent[]>([]);
  /** The log holds every event after this seq. */
  readonly loggedAfter = signal(0);
  /** The last live update and the view that it changed, for what is animated. */
  readonly latest = signal<{ events: GameEvent[]; before: View } | undefined>(undefined);
  readonly #state = signal<{ view: View; seat: Player } | undefined>(undefined);
  readonly #token: string;

  /** With `like`, it holds the same seat as that session. */
  constructor(readonly game: string, like?: Session) {
    const wanted = queried("seat");
    const held = heldSeats().find((it) => it.game === game && it.seat === (wanted ?? it.seat));
    this.#token = like ? like.#token : fromFragment("token") ?? held?.token ?? "";
    this.api = api(this.#token, this.guise);
  }

  /** Follows the live game, from now on. */
  connect(): this {
    const { game } = this;
    const wanted = queried("seat");
    addEventListener("popstate", () => this.page.value = queried("page"));
    subscribe(game, {
      hello: () => ({ token: this.#token, as: this.guise, after: this.#state.value?.view.seq }),
      message: (message) =>
        batch(() => message.type === "snapshot" ? this.#begin(message) : this.#update(message)),
      connection: (state) => {
        if (state === "refused") dropSeat(this.#token);
        // Whom the GM was looking as is gone.
        if (state === "misunderstood" && this.guise) location.assign(seatUrl(game, wanted ?? "gm"));
        this.connection.value = state;
      },
    });
    return this;
  }

  get hasToken() {
    return Boolean(this.#token);
  }

  get ready() {
    return Boolean(this.#state.value);
  }

  get view() {
    return this.#state.value!.view;
  }

  get seat() {
    return this.#state.value!.seat;
  }

  get isGm() {
    return this.seat.role === "gm";
  }

  /** Whether it can give no command. */
  get watches() {
    return this.seat.role === "spectator" || this.seat.read_only || this.archived.value;
  }

  /** Whether it can give the GM's commands. */
  get runsGame() {
    return this.isGm && !this.watches;
  }

  /** Whether it has the GM's other powers, such as over seats, which archiving leaves alone. */
  get keepsGame() {
    return this.isGm && !this.seat.read_only;
  }

  /** Whether the view is the truth, with nothing held back. */
  get seesAll() {
    return this.isGm;
  }

  picture(picture: string): Reply<Blob> {
    const params = { path: { game: this.game, picture } };
    return this.api.GET("/api/games/{game}/pictures/{picture}", { params, parseAs: "blob" });
  }

  plays(champion: string): boolean {
    const { role, faction, champions } = this.seat;
    if (this.watches) return false;
    if (role === "champion") return champions.includes(champion);
    return this.isGm || this.view.champions[champion]?.faction === faction;
  }

  /** The champions that a battle waits for. */
  awaited({ turn, deploying, preparing, order, champions }: Battle): string[] {
    return turn ? [turn] : order.filter((id) => {
      const { side, deployed } = champions[id];
      return preparing.includes(side) || (side === deploying && !deployed);
    });
  }

  open(page: string) {
    history.pushState(null, "", seatUrl(this.game, this.seat.id, { page, as: this.guise }));
    this.page.value = page;
  }

  /** Gives a command once, however often it must be sent, and waits until the view shows it. */
  async write(
    send: (params: WriteParams) => Reply<{ seq: number }>,
    since = this.view.seq,
  ): Promise<boolean> {
    const params = { header: { "idempotency-key": randomKey() }, query: { since } };
    const answer = await attempt(() => insist(() => send(params)));
    if (answer) await until(() => this.view.seq >= answer.seq);
    return Boolean(answer);
  }

  async loadEarlier() {
    const end = this.loggedAfter.value;
    const start = Math.max(0, end - UPDATES_AT_A_TIME);
    this.loggedAfter.value = start;
    await this.#load(start, end);
  }

  #begin({ seq, seat, view, events, next }: Snapshot) {
    const before = this.#state.value;
    this.#state.value = { view, seat };
    // Archiving makes every socket reconnect, so another GM's doing shows here too.
    this.#fetchArchived();
    const { game } = this;
    // Not at every reconnection, which could bring back a game that has just been deleted.
    if (before?.seat.name !== seat.name) {
      holdSeat({ game, gameName: view.name, seat: seat.id, name: seat.name, token: this.#token });
    }
    // The token leaves the address bar, where a screenshot would give it away.
    history.replaceState(
      null,
      "",
      seatUrl(game, seat.id, { page: this.page.value, as: this.guise }),
    );
    const sameEyes = before?.seat.faction === seat.faction &&
      (before?.seat.role === "gm") === (seat.role === "gm");
    if (before && sameEyes && before.view.seq <= seq) {
      this.#log(events);
      if (next !== undefined) this.#load(next, seq);
    } else {
      this.events.value = [];
      this.loggedAfter.value = seq;
      this.loadEarlier();
    }
  }

  #update({ events, patch }: Update) {
    this.latest.value = { events, before: this.view };
    this.#state.value = { seat: this.seat, view: patched(this.view, patch) as View };
    this.events.value = [...this.events.value, ...events];
  }

  /** The events of some types, or of all, after one seq and up to another. */
  async fetchEvents(after: number, end: number, type?: GameEvent["type"][]): Promise<GameEvent[]> {
    const params = { path: { game: this.game }, query: { after, type } };
    const page = await attempt(() =>
      insist(() => this.api.GET("/api/games/{game}/events", { params }))
    );
    const events = (page?.events ?? []).filter((event) => event.seq <= end) as GameEvent[];
    const more = page?.next !== undefined && page.next < end;
    return more ? [...events, ...await this.fetchEvents(page.next!, end, type)] : events;
  }

  async #fetchArchived() {
    const params = { path: { game: this.game } };
    const found = await attempt(() =>
      insist(() => this.api.GET("/api/games/{game}/archive", { params }))
    );
    if (found) this.archived.value = found.archived;
  }

  async #load(after: number, end: number) {
    this.#log(await this.fetchEvents(after, end));
  }

  #log(events: GameEvent[]) {
    this.events.value = [...this.events.value, ...events].sort((a, b) => a.seq - b.seq);
  }
}

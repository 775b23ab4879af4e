import { signal } from "@preact/signals";
import type { Api } from "../../api/client.ts";
import type { GameEvent } from "../../api/types.ts";
import { load } from "../../ui/Toast.tsx";

const UPDATES_AT_A_TIME = 200;

/** The events that one seat has loaded, oldest first. Earlier ones are fetched on demand. */
export class EventLog {
  readonly events = signal<GameEvent[]>([]);
  /** Every event after this seq is loaded. */
  readonly loadedAfter = signal(0);

  constructor(readonly api: Api, readonly game: string) {}

  add(events: GameEvent[]) {
    this.events.value = [...this.events.value, ...events].sort((a, b) => a.seq - b.seq);
  }

  /** Forgets all events, and loads the latest ones up to `seq`. */
  restart(seq: number) {
    [this.events.value, this.loadedAfter.value] = [[], seq];
    this.loadEarlier();
  }

  loadEarlier() {
    const end = this.loadedAfter.value;
    this.loadedAfter.value = Math.max(0, end - UPDATES_AT_A_TIME);
    return this.load(this.loadedAfter.value, end);
  }

  async load(after: number, end: number) {
    this.add(await this.fetch(after, end));
  }

  /** Fetches the events after one seq and up to another: all, or only some types and the news. */
  async fetch(
    after: number,
    end: number,
    only?: { type: GameEvent["type"][]; news: boolean },
  ): Promise<GameEvent[]> {
    const params = { path: { game: this.game }, query: { after, ...only } };
    const page = await load(() => this.api.GET("/api/games/{game}/events", { params }));
    const events = (page?.events ?? []).filter((event) => event.seq <= end) as GameEvent[];
    const more = page?.next !== undefined && page.next < end;
    return more ? [...events, ...await this.fetch(page.next!, end, only)] : events;
  }
}

/** A campaign's reports, past orders and talk, and how far one seat has read in them. */

import { computed, signal } from "@preact/signals";
import type { EventOf, GameEvent } from "../api/types.ts";
import type { Session } from "../game/session.ts";
import { standing } from "../game/standing.ts";
import { readMarks } from "../keyring.ts";

/** These are read from the campaign's very beginning, however long the log. */
export const PAPERS = ["report", "orders", "message"] as const;
const KEPT: GameEvent["type"][] = [...PAPERS, "rewound"];

type Kind = typeof PAPERS[number];

export class Papers {
  readonly #shelf;
  readonly #marks;
  readonly #earlier = signal<{ end: number; events: GameEvent[] }>({ end: 0, events: [] });
  readonly #standing = computed(() => {
    const { end, events } = this.#earlier.value;
    const since = this.session.events.value.filter((it) => it.seq > end && KEPT.includes(it.type));
    return standing([...events, ...since]);
  });

  constructor(readonly session: Session) {
    this.#shelf = readMarks(session.game, session.guise ?? session.seat.id);
    this.#marks = signal(this.#shelf.get());
  }

  /** Fetches the earlier ones, and again if the seat changes sides, until the result is called. */
  watch(): () => void {
    const audience = computed(() => `${this.session.isGm} ${this.session.seat.faction}`);
    return audience.subscribe(async () => {
      const end = this.session.view.seq;
      this.#earlier.value = { end, events: [] };
      this.#earlier.value = { end, events: await this.session.fetchEvents(0, end, KEPT) };
    });
  }

  /** From the oldest. */
  of<K extends Kind>(kind: K): EventOf<K>[] {
    return this.#standing.value.filter((it): it is EventOf<K> => it.type === kind);
  }

  unread<K extends Kind>(kind: K): EventOf<K>[] {
    return this.of(kind).filter((it: GameEvent) => it.seq > (this.#marks.value[kind] ?? 0));
  }

  markRead(kind: Kind) {
    const last = this.unread(kind).at(-1);
    if (!last) return;
    this.#marks.value = { ...this.#marks.value, [kind]: last.seq };
    this.#shelf.set(this.#marks.value);
  }
}

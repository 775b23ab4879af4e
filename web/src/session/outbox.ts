/** One seat's commands, sent one at a time and in order. They survive an outage and a reload. */

import { computed, effect, signal } from "@preact/signals";
import { type Api, Refused, type Reply, sleep, unwrap } from "../api/client.ts";
import { randomId } from "../api/ids.ts";
import { alike } from "../api/records.ts";
import { showInForm } from "../ui/forms/fieldErrors.ts";
import { resetUnedited, type Saved, savedNow, type Stored, stored } from "../ui/stored.ts";
import { notify } from "../ui/Toast.tsx";

const RETRY_S = 1;
const TIMEOUT_MS = 20_000;
/** How long to wait before sending another tab's command, in case that tab is still open. */
const TAKE_OVER_MS = 3000;

/** Refusals whose text quotes a raw id. The user is shown `NOT_THERE` instead. */
const GONE = /^unknown_(unit|province|faction|champion|note)$/;
const NOT_THERE = "Something that it names is gone, or out of your sight.";

export interface Entry {
  /** The idempotency key, which makes the command safe to send again, from any tab. */
  key: string;
  /** The command in the user's words. */
  what: string;
  pressedAt: number;
  request?: { method: string; url: string; query: object; body?: unknown };
  /** If so, the command is not sent when an earlier one is refused while this one waits. */
  dependent?: boolean;
  /** The command ends a turn, a stage or a phase, so it is never queued twice. */
  closing?: boolean;
  /** Text that was cleared from a field, by storage key. It is put back on a refusal. */
  taken?: Record<string, string>;
  /** The form's values when it was sent. They are reset once the command succeeds. */
  spent?: Saved;
  refusal?: { reason: string; at: number };
  /** The server has accepted the command, but the update that shows it has not arrived. */
  answered?: boolean;
}

export class Outbox {
  /** Whether the last attempt to send got no answer. */
  readonly stalled = signal(false);
  readonly #entries = signal<Entry[]>([]);
  #sending = false;

  /** The commands whose effect the view does not show yet. */
  readonly waiting = computed(() => this.#entries.value.filter((entry) => !entry.refusal));
  readonly refused = computed(() => this.#entries.value.filter((entry) => entry.refusal));

  /** Each command has a storage key of its own, so that two tabs never overwrite each other. */
  constructor(readonly prefix: string, readonly api: Api, readonly viewSeq: () => number) {
    const read = (key: string) => {
      const json = localStorage.getItem(key);
      this.#remember(key.slice(prefix.length), json ? JSON.parse(json) : undefined);
    };
    Object.keys(localStorage).filter((key) => key.startsWith(prefix)).forEach(read);
    addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(prefix)) return;
      read(key);
      setTimeout(() => this.#drain(), TAKE_OVER_MS);
    });
    this.#drain();
  }

  /** Queues a command. Resolves to whether it succeeded, once the view shows its effect. */
  async add(command: Omit<Entry, "key">): Promise<boolean> {
    const original = this.#repeatedBy(command);
    const entry = original ?? { ...command, key: randomId() };
    if (original) notify(`It is already on its way: ${original.what}.`);
    else this.#append(entry);
    this.#drain();
    const isThisEntry = ({ key }: Entry) => key === entry.key;
    let done = false;
    await until(() => {
      done = !this.refused.value.some(isThisEntry);
      return !this.waiting.value.some(isThisEntry);
    });
    return done;
  }

  /** Lists an action as refused without sending it. The same refusal is listed only once. */
  addRefused(what: string, reason: string, pressedAt: number) {
    const refusal = { reason, at: Date.now() };
    this.#append({ key: `${what} ${reason}`, what, pressedAt, refusal });
  }

  /** Whether a waiting command was sent with these form values, as they are now. */
  carries(values: Stored<unknown>[]): boolean {
    return this.waiting.value.some(({ spent }) => alike(spent, savedNow(values)));
  }

  /** The body of the last waiting command that has these fields, for the next to build on. */
  lastWith<Body>(fields: Partial<Body>): Body | undefined {
    const bodies = this.waiting.value.map(({ request }) => request?.body as Body | undefined);
    const keys = Object.keys(fields) as (keyof Body)[];
    return bodies.findLast((body) => keys.every((key) => body?.[key] === fields[key]));
  }

  dismiss({ key }: Entry) {
    this.#remember(key, undefined);
    localStorage.removeItem(this.prefix + key);
  }

  /** The waiting command that a new one would only repeat, as when a form is saved twice. */
  #repeatedBy({ what, request, closing, spent = {} }: Omit<Entry, "key">): Entry | undefined {
    // Only the form's last command counts, so that choosing A, then B, then A ends with A.
    const last = this.waiting.value.findLast((entry) =>
      closing ? entry.closing : Object.keys(spent).some((key) => key in (entry.spent ?? {}))
    );
    const repeats = last?.what === what && last.request!.method === request!.method &&
      last.request!.url === request!.url && alike(last.spent, spent);
    return repeats ? last : undefined;
  }

  #append(entry: Entry) {
    const last = this.#entries.peek().at(-1)?.pressedAt ?? 0;
    this.#store({ ...entry, pressedAt: Math.max(entry.pressedAt, last + 0.01) });
  }

  async #drain() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (
        let next;
        (next = this.#entries.peek().find((entry) => !entry.refusal && !entry.answered));
      ) {
        await this.#try(next);
      }
    } finally {
      this.#sending = this.stalled.value = false;
    }
  }

  async #try(entry: Entry) {
    const failed = this.refused.value.find((other) => other.refusal!.at >= entry.pressedAt);
    if (entry.dependent && failed) return this.#refuse(entry, heldBackBy(failed));
    try {
      const { seq } = await unwrap(this.#request(entry));
      resetUnedited(entry.spent);
      this.#remember(entry.key, { ...entry, answered: true });
      until(() => this.viewSeq() >= seq).then(() => this.#remember(entry.key, undefined));
      localStorage.removeItem(this.prefix + entry.key);
      this.stalled.value = false;
    } catch (error) {
      this.stalled.value = !(error instanceof Refused);
      if (!(error instanceof Refused)) return sleep(RETRY_S);
      this.#refuse(entry, GONE.test(error.problem.code) ? NOT_THERE : error.message);
      // An error that is shown beside its field stays listed only to hold back another command.
      const holdsBack = this.waiting.value.some(({ dependent }) => dependent);
      if (showInForm(error.problem) && !holdsBack) this.dismiss(entry);
    }
  }

  #request({ key, request }: Entry): Reply<{ seq: number }> {
    const { method, url, query, body } = request!;
    const params = { header: { "idempotency-key": key }, query };
    const init = { params, body, signal: AbortSignal.timeout(TIMEOUT_MS) };
    return this.api.request(method as never, url as never, init as never);
  }

  #refuse(entry: Entry, reason: string) {
    for (const [key, taken] of Object.entries(entry.taken ?? {})) {
      const text = stored(key, "");
      if (!text.value.includes(taken)) text.value = `${taken}\n${text.value}`.trim();
    }
    this.#store({ ...entry, refusal: { reason, at: Date.now() } });
  }

  #store(entry: Entry) {
    localStorage.setItem(this.prefix + entry.key, JSON.stringify(entry));
    this.#remember(entry.key, entry);
  }

  #remember(key: string, entry?: Entry) {
    const others = this.#entries.peek().filter((other) => other.key !== key);
    const entries = entry ? [...others, entry] : others;
    this.#entries.value = entries.sort((a, b) => a.pressedAt - b.pressedAt);
  }
}

export function heldBackBy({ what }: Entry): string {
  return `It was held back, because “${what}” was refused.`;
}

/** Resolves once a condition on signals holds. */
function until(condition: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    effect(function () {
      if (!condition()) return;
      resolve();
      this.dispose();
    });
  });
}

/** Changes that are no commands, such as to seats. None is safe to repeat, so each is tried once. */

import { Refused, type Reply, sleep, Unreachable, unwrap } from "../api/client.ts";
import { resetUnedited, savedNow, type Stored } from "../ui/stored.ts";
import { notify } from "../ui/Toast.tsx";
import type { Session } from "./session.ts";

const TIMEOUT_S = 20;
const NO_ANSWER = "The server did not answer. If it got this all the same, the page will show it.";

export interface Write<T> {
  /** The change in the user's words, for while it is under way and if it fails. */
  what: string;
  send(): Reply<T>;
  /** What to say once it is done. */
  done?(data: T): string;
  /** Takes the answer, and brings the page up to date. */
  show?(data: T): unknown;
  /** A form's values, which stay unless it is done. */
  resets?: Stored<unknown>[];
  /** It may take any time. */
  slow?: boolean;
}

let last: { what: string; done: Promise<boolean> } | undefined;

/** Says whether it was done. Writes go in order, and a second press of one under way is not sent. */
export function write<T>(session: Session, change: Write<T>): Promise<boolean> {
  const { what, resets } = change;
  if (last?.what === what) {
    notify(`Still under way: ${what}.`);
    return last.done.then(() => false);
  }
  notify(`${what}…`);
  const sent = savedNow(resets);
  const before = last?.done;

  async function run() {
    await before;
    const done = await tryOnce(session, change);
    if (done) resetUnedited(sent);
    if (last === mine) last = undefined;
    return done;
  }

  const mine = last = { what, done: run() };
  return mine.done;
}

async function tryOnce<T>(session: Session, { what, send, done, show, slow }: Write<T>) {
  const answered = unwrap(send());
  // An answer that comes after the time is up is still shown: it may hold a link.
  const shown = answered.then(show, () => {});
  const timeUp = slow ? [] : [sleep(TIMEOUT_S)];
  try {
    const data = await Promise.race([answered, ...timeUp.map((wait) => wait.then(giveUp))]);
    await Promise.race([shown, ...timeUp]);
    notify(done?.(data) ?? `Done: ${what}.`);
    return true;
  } catch (error) {
    session.refuse(what, error instanceof Refused ? error.message : NO_ANSWER);
    notify("That did not go through.", true);
    return false;
  }
}

function giveUp(): never {
  throw new Unreachable();
}

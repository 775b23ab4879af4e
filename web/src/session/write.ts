/** Sends changes that are not commands, such as to seats. They are unsafe to retry. */

import { Refused, type Reply, sleep, Unreachable, unwrap } from "../api/client.ts";
import { resetUnedited, savedNow, type Stored } from "../ui/stored.ts";
import { notify } from "../ui/Toast.tsx";
import type { Session } from "./session.ts";

const TIMEOUT_S = 20;
const NO_ANSWER = "The server did not answer. If it got this all the same, the page will show it.";

export interface Write<T> {
  /** The change in the user's words, for the progress and failure messages. */
  what: string;
  send(): Reply<T>;
  /** The message to show on success. */
  done?(data: T): string;
  /** Updates the page with the server's answer. */
  show?(data: T): unknown;
  /** A form's values, to reset on success. */
  resets?: Stored<unknown>[];
  /** Wait without a timeout. */
  slow?: boolean;
}

let last: { what: string; done: Promise<boolean> } | undefined;

/** Resolves to whether it succeeded. Writes go in order, and a repeated click is ignored. */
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
  // Show an answer even if it comes after the timeout: it may hold a new link.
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

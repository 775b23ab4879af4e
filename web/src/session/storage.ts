/** What this browser keeps: the host key, its seats, links just issued, and how far it has read. */

import { storageSlot } from "../api/storage.ts";

interface HeldSeat {
  game: string;
  gameName: string;
  seat: string;
  name: string;
  token: string;
}

const seats = storageSlot<HeldSeat[]>(localStorage, "seats", []);

/** The latest first. */
export const heldSeats = seats.get;

export function holdSeat(held: HeldSeat) {
  const others = seats.get().filter((seat) => seat.game !== held.game || seat.seat !== held.seat);
  seats.set([held, ...others]);
}

export function dropSeat(token: string) {
  seats.set(seats.get().filter((seat) => seat.token !== token));
}

export function forgetGame(game: string) {
  seats.set(seats.get().filter((seat) => seat.game !== game));
  issuedLinks(game).set({});
  const unsent = Object.keys(localStorage).filter((key) => key.startsWith(unsentPrefix(game)));
  for (const key of unsent) localStorage.removeItem(key);
}

/** What the storage keys of a game's waiting commands, unsent text and choices start with. */
export function unsentPrefix(game: string): string {
  return `warcouncil.unsent.${game}.`;
}

/** By seat. The server cannot show a link twice, so the tab that asked for it keeps it. */
export function issuedLinks(game: string) {
  return storageSlot<Record<string, string>>(sessionStorage, `links.${game}`, {});
}

/** The seq at which this tab's replay stands, so that a reload comes back to it. */
export function replayStep(game: string, page: string) {
  return storageSlot(sessionStorage, `replay.${game}.${page}`, 0);
}

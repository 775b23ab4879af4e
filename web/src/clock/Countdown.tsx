import type { Session } from "../game/session.ts";

export function Countdown(_: { session: Session }) {
  return null;
}

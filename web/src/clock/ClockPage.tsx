import type { Session } from "../game/session.ts";

export function ClockPage(_: { session: Session }) {
  return null;
}

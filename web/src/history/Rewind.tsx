import type { Session } from "../game/session.ts";

export function Rewind(_: { session: Session }) {
  return null;
}

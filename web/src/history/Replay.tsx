import type { Session } from "../game/session.ts";

export function Replay(_: { session: Session }) {
  return null;
}

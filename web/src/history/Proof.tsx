import type { Session } from "../game/session.ts";

export function Proof(_: { session: Session }) {
  return null;
}

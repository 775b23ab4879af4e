import type { Session } from "../game/session.ts";

export function Keeping(_: { session: Session }) {
  return null;
}

import type { Session } from "./session.ts";

export function Hints(_: { session: Session }) {
  return null;
}

import type { Session } from "../game/session.ts";

export function WebhooksPage(_: { session: Session }) {
  return null;
}

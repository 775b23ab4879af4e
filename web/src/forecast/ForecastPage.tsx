import type { Session } from "../game/session.ts";

export function ForecastPage(_: { session: Session }) {
  return null;
}

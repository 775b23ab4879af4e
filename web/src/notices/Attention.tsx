import { useEffect } from "preact/hooks";
import type { Session } from "../game/session.ts";

export function Attention({ session }: { session: Session }) {
  const { view, seat } = session;
  const yourTurn = !session.isGm &&
    Object.values(view.battles).some((it) => session.awaited(it).some((id) => session.plays(id)));
  useEffect(() => {
    document.title = `${yourTurn ? "● Your turn · " : ""}${seat.name} · ${view.name}`;
  });
  return null;
}

/** Says when play waits for this seat: in the tab's title and, if allowed, in a notification. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Session } from "../game/session.ts";
import { Button } from "../ui/Button.tsx";
import { notify } from "../ui/Notices.tsx";
import { listed } from "../words.ts";

interface Call {
  title: string;
  /** It differs from one turn or cycle to the next. */
  detail: string;
}

function isPlayer({ seat, guise, watches }: Session): boolean {
  const commands = seat.role === "faction" || seat.role === "champion";
  return commands && !seat.computer && !watches && !guise;
}

function callFor(session: Session): Call | undefined {
  if (!isPlayer(session)) return;
  const { view: { battles, champions, campaign }, seat } = session;
  for (const battle of Object.values(battles)) {
    const names = session.awaited(battle).filter((id) => session.plays(id))
      .map((id) => champions[id].name);
    if (!names.length) continue;
    const task = battle.preparing.length ? "prepare the ground" : "deploy";
    const when = battle.turn ? `${listed(names)}, round ${battle.round}` : task;
    return { title: "Your turn", detail: `${battle.name}: ${when}` };
  }
  const plans = campaign?.phase === "planning" && !campaign.ended && campaign.plans[seat.faction!];
  if (plans && !(seat.id in plans.ready)) {
    return { title: "Orders due", detail: `Cycle ${campaign.cycle} is being planned` };
  }
}

/** Over plain HTTP, browsers allow none. */
function permission(): NotificationPermission {
  return isSecureContext && "Notification" in globalThis ? Notification.permission : "denied";
}

/** Gives the way to take it down again. */
function announce({ title, detail }: Call, { game, seat, view }: Session) {
  if (permission() !== "granted" || document.hasFocus()) return;
  try {
    // Under one tag, two tabs of a seat make one notification.
    const options = { body: detail, tag: `${game} ${seat.id} ${detail}` };
    const shown = new Notification(`${title} · ${view.name}`, options);
    shown.onclick = () => {
      focus();
      shown.close();
    };
    return () => shown.close();
  } catch {
    // Chrome on Android has the class, but lets no page use it. The title still tells.
  }
}

export function Attention({ session }: { session: Session }) {
  const { view, seat } = session;
  const call = callFor(session);
  const undecided = useSignal(permission() === "default");
  const opened = useRef(false);

  useEffect(() => {
    document.title = `${call ? `● ${call.title} · ` : ""}${seat.name} · ${view.name}`;
  });
  useEffect(() => {
    const news = opened.current && call;
    opened.current = true;
    if (news) return announce(news, session);
  }, [call?.detail]);

  async function ask() {
    const answer = await Notification.requestPermission();
    undecided.value = answer === "default";
    if (answer === "granted") notify("This browser will tell you when play waits for you.");
  }

  if (!undecided.value || !isPlayer(session)) return null;
  return (
    <span class="bell">
      <Button look="quiet" label="Notify me when it is my turn" onPress={ask}>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <path d="M3 14.5h14l-2-3V8a5 5 0 0 0-10 0v3.5zM8 17a2.3 2.3 0 0 0 4 0" />
        </svg>
      </Button>
    </span>
  );
}

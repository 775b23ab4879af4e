/** Says when play waits for this seat: in the tab's title and, if allowed, in a notification. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { sleep, unwrap } from "../api/client.ts";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/Button.tsx";
import { notify } from "../ui/Toast.tsx";
import { listed } from "../ui/words.ts";

const ASK_AGAIN_S = 2;

interface Call {
  title: string;
  /** It differs from one turn or cycle to the next. */
  detail: string;
  battle?: string;
}

function isPlayer({ seat, viewAs, watches }: Session): boolean {
  const commands = seat.role === "faction" || seat.role === "champion";
  return commands && !seat.computer && !watches && !viewAs;
}

function callsFor(session: Session): Call[] {
  if (!isPlayer(session)) return [];
  const calls: Call[] = [];
  const { view: { battles, champions, campaign, clock }, seat } = session;
  for (const [id, battle] of Object.entries(battles)) {
    const names = session.awaited(battle).filter((id) => session.plays(id))
      .map((id) => champions[id].name);
    if (!names.length || clock?.turns[id]?.state === "passed") continue;
    const task = battle.preparing.length ? "prepare the ground" : "deploy";
    const when = battle.turn ? `${listed(names)}, round ${battle.round}` : task;
    calls.push({ title: "Your turn", detail: `${battle.name}: ${when}`, battle: id });
  }
  const plans = campaign?.phase === "planning" && !campaign.ended && campaign.plans[seat.faction!];
  if (plans && !(seat.id in plans.ready)) {
    calls.push({ title: "Orders due", detail: `Cycle ${campaign.cycle} is being planned` });
  }
  return calls;
}

/** The first call that is this seat's to answer, and not the computer's, which no view shows. */
function useCall(session: Session): Call | undefined {
  const { api, game } = session;
  const calls = callsFor(session);
  const details = calls.map(({ detail }) => detail).join();
  const found = useSignal<Call | undefined>(undefined);

  async function isFinishing({ battle }: Call) {
    if (!battle) return false;
    const params = { path: { game, battle } };
    const asked = unwrap(api.GET("/api/games/{game}/battles/{battle}/computer", { params }));
    return await asked.then(({ finishing }) => finishing, () => false);
  }

  useEffect(() => {
    let wanted = true;
    (async () => {
      while (wanted) {
        const finishing = await Promise.all(calls.map(isFinishing));
        if (wanted) found.value = calls[finishing.indexOf(false)];
        if (!finishing.includes(true)) return;
        await sleep(ASK_AGAIN_S);
      }
    })();
    return () => wanted = false;
  }, [details]);

  return calls.find(({ detail }) => detail === found.value?.detail);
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

export function TurnAlert({ session }: { session: Session }) {
  const { view, seat } = session;
  const call = useCall(session);
  const undecided = useSignal(permission() === "default");
  // What already waited when the page opened is no news.
  const atOpening = useRef(callsFor(session)[0]?.detail);

  useEffect(() => {
    document.title = `${call ? `● ${call.title} · ` : ""}${seat.name} · ${view.name}`;
  });
  useEffect(() => {
    if (!call) return;
    const isNews = call.detail !== atOpening.current;
    atOpening.current = "";
    if (isNews) return announce(call, session);
  }, [call?.detail]);

  async function ask() {
    const chosen = await Notification.requestPermission();
    undecided.value = chosen === "default";
    if (chosen === "granted") notify("This browser will tell you when play waits for you.");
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

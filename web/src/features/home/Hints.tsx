/** Hints for a newcomer's first turn, one at a time, in games begun with "Play now". */

import { useSignal } from "@preact/signals";
import type { Session } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";

const HINTS = {
  preparing: ["Put down any works or traps that you are allowed, then finish preparing."],
  deploying: [
    "Pick a unit from the tray under the board, then a lit square. Place them all, then finish deploying.",
  ],
  fighting: [
    "Pick one of your units, then a lit square to move it. Each unit can move and then act.",
    "Pick a marked enemy to see the odds before you attack. Struck from behind, it cannot hit back.",
    "Keep your shooters out of melee. When you have done, press End turn and the computer moves.",
  ],
  planning: [
    "Pick one of your units, then a lit province. Ending a move there takes it, if no enemy is in it.",
    "Stay next to your own land to keep in supply. Recon shows what the fog hides next door.",
    "Press I am ready when you have done. All move at once, and Reports tells you what happened.",
  ],
};

const keyOf = (game: string) => `warcouncil.hints.${game}`;

export function offerHints(game: string) {
  localStorage.setItem(keyOf(game), "on");
}

function topicOf(session: Session): keyof typeof HINTS | undefined {
  const { campaign, battles } = session.view;
  if (campaign) {
    return campaign.cycle === 1 && campaign.phase === "planning" ? "planning" : undefined;
  }
  const [battle] = Object.values(battles);
  if (!battle || battle.round > 1 || battle.result) return;
  if (!session.awaited(battle).some((id) => session.plays(id))) return;
  return battle.turn ? "fighting" : battle.deploying ? "deploying" : "preparing";
}

export function Hints({ session }: { session: Session }) {
  const wanted = useSignal(Boolean(localStorage.getItem(keyOf(session.game))));
  const read = useSignal<string[]>([]);
  const topic = wanted.value && !session.isGm && topicOf(session);
  const [hint, ...more] = topic ? HINTS[topic].filter((text) => !read.value.includes(text)) : [];
  if (!hint) return null;

  function dismiss() {
    localStorage.removeItem(keyOf(session.game));
    wanted.value = false;
  }

  return (
    <aside class="hints" aria-label="Hints">
      <p aria-live="polite">{hint}</p>
      <Button onPress={() => read.value = [...read.value, hint]}>
        {more.length ? "Next" : "Got it"}
      </Button>
      <Button look="quiet" label="No more hints" onPress={dismiss}>✕</Button>
    </aside>
  );
}

/** The GM's one button, and what it will do. */

import type { Phase } from "../../../api/types.ts";
import { Banner } from "../../../ui/layout/Banner.tsx";
import { Confirm } from "../../../ui/Dialog.tsx";
import { counted, listed, titled } from "../../../ui/words.ts";
import type { Council, Tab } from "../state/store.ts";
import { sendTyped } from "./rulings.ts";

const NEXT: Record<Phase, { button: string; does: string; tab: Tab }> = {
  planning: {
    button: "Execute the orders",
    does: "Seals the orders, moves every unit and carries out actions. Players see nothing yet.",
    tab: "inbox",
  },
  execution: {
    button: "Roll the combat",
    does: "Applies your rulings, then rolls every encounter and its Morale checks.",
    tab: "inbox",
  },
  resolution: {
    button: "Publish the results",
    does: "Settles retreats, ownership and supply, and sends out the reports.",
    tab: "reports",
  },
  narration: {
    button: "Start the next cycle",
    does: "Opens Planning for new orders.",
    tab: "forces",
  },
};

export function GmStatus({ council }: { council: Council }) {
  const { phase, plans, requests } = council.campaign;
  const { button, does, tab } = NEXT[phase];
  const open = Object.values(requests).filter((it) => !it.answer).length;
  const unready = Object.keys(plans).filter((id) => !Object.keys(plans[id].ready).length);

  const warning = `Nobody is ready in ${listed(unready.map((id) => council.factionName(id)))}. ` +
    "Saved orders count all the same, and units without any hold.";
  const battle = Object.values(council.view.battles).find(({ stage, province, roster }) =>
    stage !== "closed" && (province || Object.keys(roster).some((id) => council.whereIs(id)))
  );
  const boards = phase === "execution"
    ? Object.values(council.campaign.encounters).filter((it) => it.on_board).length
    : 0;

  const outdated = council.drafts.warning;

  async function advance() {
    sendTyped(council);
    // The server knows of a ruling that this page has yet to warn of.
    const check_reports = (phase === "resolution" && !outdated) || undefined;
    const body = { from: phase, accept_suggestions: open > 0, check_reports };
    const advanced = await council.session.send("POST /cycles/{cycle}/advance", {
      what: button,
      body,
      dependent: true,
    });
    if (!advanced) return;
    council.select();
    council.tab.value = tab;
  }

  return (
    <Banner title={titled(phase)} mood="yours">
      {phase === "planning" && <Readiness council={council} />}
      <p>
        {open > 0 && <b>Accepts the suggestion for {counted(open, "open request")}.</b>}{" "}
        {outdated ? <b>⚠ Your report for {council.drafts.outdatedFor} is out of date.</b> : does}
        {" "}
        {boards > 0 && `Opens ${counted(boards, "battle")} on the board.`}
      </p>
      <Confirm
        look="primary"
        consequence={phase === "planning" ? unready.length > 0 && warning : outdated}
        whyNot={battle && `${battle.name} has to be closed first. (Rule J1)`}
        onConfirm={advance}
      >
        {button}
      </Confirm>
    </Banner>
  );
}

function Readiness({ council }: { council: Council }) {
  return (
    <ul class="readiness" aria-label="Who is ready">
      {Object.entries(council.campaign.plans).map(([id, { ready, orders }]) => {
        const names = Object.values(ready);
        const units = council.forces(id).filter((it) => council.whereIs(it)).length;
        return (
          <li key={id} style={council.tint(id)}>
            <b class="flagged">{council.factionName(id)}</b>{" "}
            <span class="muted">{Object.keys(orders).length}/{units} ordered</span>{" "}
            <span class={names.length ? "chip good" : "chip"}>
              {names.length
                ? names.join() === council.factionName(id) ? "✓ Ready" : `✓ ${names.join(", ")}`
                : "Not ready"}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** The factions, with their relations, champions, counters and notes; and the campaign's dice. */

import { RELATIONS } from "../../api/enums.ts";
import { Button } from "../../ui/Button.tsx";
import { Confirm } from "../../ui/Dialog.tsx";
import { SetChoice, spelt } from "../../ui/forms/fields.tsx";
import { counted, titled } from "../../ui/words.ts";
import type { Council } from "./state/store.ts";
import { EditButton } from "./edit/EditDialog.tsx";
import { WorldTools } from "./gm/WorldTools.tsx";
import { Notes } from "./Notes.tsx";

export function Realm({ council }: { council: Council }) {
  const { view, session } = council;
  const own = session.seat.faction;
  const factions = Object.keys(view.factions).sort((a, b) => +(b === own) - +(a === own));
  const fought = Object.entries(view.battles).filter(([, it]) => it.stage === "closed");
  return (
    <div class="page" tabindex={0}>
      {session.runsGame && !council.campaign.ended && <WorldTools council={council} />}
      {factions.map((id) => <Faction key={id} council={council} id={id} />)}
      {fought.length > 0 && (
        <div class="row">
          <h3>Past battles</h3>
          {fought.map(([id, { name }]) => (
            <Button
              key={id}
              onPress={() => session.open(`battle:${id}`)}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
      <p class="muted">{view.description} A cycle lasts {view.rules.campaign.cycle_length}.</p>
      <DiceKeys council={council} />
    </div>
  );
}

function Faction({ council, id }: { council: Council; id: string }) {
  const { view, session: { runsGame, seat } } = council;
  const held = Object.values(view.provinces).filter((it) => it.owner === id).length;
  const champions = Object.entries(view.champions).filter(([, it]) =>
    it.faction === id && !it.stand_in
  );
  const later = Object.keys(view.factions).slice(Object.keys(view.factions).indexOf(id) + 1);
  return (
    <section class="stack tight" style={council.tint(id)} aria-label={view.factions[id].name}>
      <div class="row spread">
        <h3 class="flagged">{view.factions[id].name}</h3>
        {seat.faction && seat.faction !== id && (
          <span class="chip">{titled(council.relation(seat.faction, id))}</span>
        )}
        {runsGame && <EditButton council={council} what="faction" id={id}>Edit</EditButton>}
      </div>
      <p class="muted">Holds {counted(held, "province")}.</p>
      {champions.map(([champion, { name, commander }]) => (
        <div key={champion} class="row spread">
          <span>
            ★ {name}
            {commander && (
              <span class="muted">
                {commander.unit ? `, with ${council.unitName(commander.unit)}` : ", out of play"}
              </span>
            )}
          </span>
          {runsGame && (
            <EditButton council={council} what="champion" id={champion}>
              Edit
            </EditButton>
          )}
        </div>
      ))}
      {runsGame && (
        <div class="row">
          {later.map((other) => (
            <SetChoice
              key={other}
              label={`With ${view.factions[other].name}`}
              value={council.relation(id, other)}
              of={spelt(RELATIONS)}
              onSet={(relation) =>
                council.gm({
                  type: "decree",
                  edits: [{ type: "relate", factions: [id, other], relation }],
                })}
            />
          ))}
        </div>
      )}
      <Notes council={council} about="faction" subject={id} />
    </section>
  );
}

function DiceKeys({ council }: { council: Council }) {
  const { campaign, session } = council;
  return (
    <details class="muted">
      <summary>Proof of the dice</summary>
      <p>Each cycle's rolls come from a key whose SHA-256 is published before the first of them.</p>
      {Object.entries(campaign.dice).map(([cycle, { hash, key }]) => (
        <div key={cycle} class="slip">
          <p>
            Cycle {cycle}. Hash: <code>{hash}</code>
          </p>
          {key && (
            <p>
              Key: <code>{key}</code>
            </p>
          )}
          {!key && session.runsGame && Number(cycle) < campaign.cycle && (
            <Confirm
              consequence="Anyone can then work out that cycle's rolls, those that fog hid too."
              onConfirm={() => council.gm({ type: "reveal_dice", cycle: Number(cycle) })}
            >
              Reveal the key
            </Confirm>
          )}
        </div>
      ))}
    </details>
  );
}

/** Each fight of the cycle: who will fire at whom and, once it is rolled, every figure. */

import type { GameEvent, Schemas } from "../../../api/types.ts";
import { Line } from "../../../session/log/Log.tsx";
import { standing } from "../../../session/log/undone.ts";
import { BoardChoice } from "../../start-battle/BoardChoice.tsx";
import { Check, SetNumber } from "../../../ui/forms/fields.tsx";
import type { Council } from "../state/store.ts";

const TERMS = "PUT /cycles/{cycle}/encounters/{province}";
const OF_A_FIGHT = new Set(["head_on", "shot", "left_map", "withdrew", "shaken"]);

function provinceOf(event: GameEvent): string {
  const fighting = OF_A_FIGHT.has(event.type) || (event.type === "check" && event.rule === "C10") ||
    (event.type === "fought" && event.rule === "J4");
  return (fighting && "province" in event && event.province) || "";
}

export function Encounters({ council }: { council: Council }) {
  const { cycle, phase, encounters } = council.campaign;
  const told = Map.groupBy(
    standing(council.session.events.value).filter((it) => it.cycle === cycle),
    provinceOf,
  );
  const provinces = [...new Set([...Object.keys(encounters), ...told.keys()])]
    .filter((id) => council.view.provinces[id]);
  return (
    <>
      <h3>{provinces.length ? "Encounters" : "No enemies met"}</h3>
      {provinces.map((id) => (
        <section key={id} class="slip" aria-label={`Encounter in ${council.place(id)}`}>
          <h3>
            ⚔{" "}
            <button
              type="button"
              class="link"
              onClick={() =>
                council.show(id)}
            >
              {council.place(id)}
            </button>
          </h3>
          <div>
            {told.get(id)?.map((event) => <Line key={event} event={event} previous={event} />)}
          </div>
          {phase !== "execution" && !told.has(id) && encounters[id].on_board && (
            <p class="muted">It is being fought out on the board.</p>
          )}
          {phase === "execution" && encounters[id] && (
            <Terms council={council} province={id} encounter={encounters[id]} />
          )}
        </section>
      ))}
    </>
  );
}

function Terms(
  { council, province, encounter }: {
    council: Council;
    province: string;
    encounter: Schemas["Encounter"];
  },
) {
  const { units, rules } = council.view;
  const { targets: _, why_not_on_board: whyNot, ...terms } = encounter;
  const set = (changes: Schemas["EncounterTerms"]) =>
    council.session.send(TERMS, {
      what: `The terms of the encounter in ${council.place(province)}`,
      path: { province },
      body: { ...council.session.lastSent(TERMS, { province })?.body ?? terms, ...changes },
    });
  return (
    <>
      <ul class="conditions">
        {Object.entries(encounter.targets).map(([id, target]) => (
          <li key={id} class="flagged" style={council.tint(units[id].faction)}>
            <b>{units[id].name}</b> ({units[id].hp} HP, {council.formation(id).offense}){" "}
            {!encounter.on_board && `will fire on ${units[target].name}.`}
          </li>
        ))}
      </ul>
      {(!whyNot || encounter.on_board) && (
        <Check
          checked={encounter.on_board}
          onChange={(on_board) => set({ on_board })}
        >
          Fight it out on the board
        </Check>
      )}
      {whyNot && (
        <p class={encounter.on_board ? "callout" : "muted"}>
          It cannot be fought out on the board. {whyNot} (Rule J1)
        </p>
      )}
      {encounter.on_board
        ? (
          <BoardChoice
            board={encounter.board}
            none="One that looks like the province"
            onChange={(board) => set({ board })}
          />
        )
        : (
          <SetNumber
            label="Morale DC"
            value={encounter.morale_dc ?? rules.campaign.morale_dc}
            max={99}
            onSet={(morale_dc) => set({ morale_dc })}
          />
        )}
    </>
  );
}

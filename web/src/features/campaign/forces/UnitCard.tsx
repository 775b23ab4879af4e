import type { Schemas } from "../../../api/types.ts";
import { CounterIcon } from "../../../graphics/Counter.tsx";
import { Figures } from "../../../ui/forms/fields.tsx";
import { listed, signed, titled } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";
import { states } from "../glossary.ts";
import { UnitTools } from "../gm/UnitTools.tsx";
import { Notes } from "../Notes.tsx";
import { OrderForm } from "./OrderForm.tsx";

export function UnitCard({ council, id }: { council: Council; id: string }) {
  const { view, session } = council;
  const [unit, sheet] = [council.heardOf(id)!, council.formation(id)];
  const where = sheet.province
    ? council.place(sheet.province)
    : titled(sheet.fate ?? "off the map");
  const riders = Object.values(view.champions).filter((it) => it.commander?.unit === id);
  const skills = Object.entries(sheet.skills ?? {}).filter(([, rank]) => rank);
  const line = council.showsSupply.value || sheet.out_of_supply
    ? council.supply.value[id]
    : undefined;
  return (
    <section class="unit-card" style={council.tint(unit.faction)} aria-label={unit.name}>
      <header>
        <CounterIcon unit={unit} round={false} />
        <div>
          <h2 data-landing>{unit.name}</h2>
          <p class="muted">{[council.factionName(unit.faction), ...unit.tags].join(" · ")}</p>
          <p>
            <b>{unit.hp}</b> of {unit.max_hp} HP · {where}
            {unit.cycle && `, when last seen in cycle ${unit.cycle}`}
          </p>
        </div>
      </header>
      {sheet.offense
        ? (
          <Figures
            of={[
              ["Offense", sheet.offense],
              ["Defense", sheet.defense!],
              ["Armor", sheet.armor!],
              ["Speed", council.options?.speed ?? sheet.speed!],
              ["Vision", sheet.vision!],
              ["Morale", `${sheet.morale} of ${sheet.skills?.morale ?? 0}`],
            ]}
          />
        )
        : <p class="muted">Recon or combat would show its sheet.</p>}
      <ul class="conditions">
        {states(sheet).map(({ sign, tone, text }) => (
          <li key={text}>
            <b class={`sign ${tone}`}>{sign}</b> {text}
          </li>
        ))}
        {line && <Supply council={council} line={line} starving={!!sheet.out_of_supply} />}
      </ul>
      {council.orderable === id && <OrderForm council={council} id={id} />}
      <ul class="conditions">
        {unit.champion && view.champions[unit.champion] && (
          <li>Commanded by {view.champions[unit.champion].name}.</li>
        )}
        {riders.length > 0 && <li>★ Riding with it: {listed(riders.map((it) => it.name))}.</li>}
        {sheet.traits?.map(({ name, terrain, ...figures }) => (
          <li key={name}>
            <b>{name}:</b>{" "}
            {Object.entries(figures).filter(([, n]) => n).map(([stat, n]) => `${signed(n)} ${stat}`)
              .join(", ")}
            {terrain.length > 0 && ` (${terrain.join(", ")})`}
          </li>
        ))}
        {skills.length > 0 && (
          <li>
            <b>Skills:</b> {skills.map(([skill, rank]) => `${titled(skill)} ${rank}`).join(", ")}
          </li>
        )}
      </ul>
      <Notes council={council} about="unit" subject={id} />
      {session.runsGame && <UnitTools council={council} id={id} />}
    </section>
  );
}

function Supply(
  { council, line, starving }: { council: Council; line: Schemas["SupplyLine"]; starving: boolean },
) {
  const { supplied, by_commander, cut, route, penalties = [] } = line;
  const way = route.slice(1).map((province) => council.place(province));
  const [state, reason] = by_commander
    ? ["Counts as supplied", " for this cycle, by a commander's ability."]
    : supplied
    ? ["In supply", way.length ? ` by way of ${listed(way)}.` : "."]
    : ["Cut off.", ` ${cut?.reason}`];
  return (
    <>
      {starving && (
        <li>
          <b>Supply penalties:</b> {listed(penalties) || "none"}.
        </li>
      )}
      <li>
        <b>{state}</b>
        {reason}
      </li>
    </>
  );
}

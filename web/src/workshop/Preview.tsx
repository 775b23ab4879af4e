/** What the server made of an imported file, to be seen before it is used. */

import type { Schemas } from "../api/types.ts";
import { Chart } from "../campaign/map/chart.ts";
import { Land } from "../campaign/map/Land.tsx";
import { Choice } from "../ui/fields.tsx";
import type { Draft } from "./draft.ts";

const ROWS_SHOWN = 60;

export function Preview({ draft, imported, again }: {
  draft: Draft;
  imported: Schemas["Imported"];
  again(fields: Record<string, string>): void;
}) {
  const { part, understood, left_out, name_properties } = imported;
  const factions = { ...part.factions, ...draft.doc.factions };
  const chart = part.provinces && new Chart(part.provinces);
  const [picture] = Object.values(part.pictures ?? {});
  const replaces = chart && Object.keys(draft.doc.provinces).length > 0;
  return (
    <>
      {chart && (
        <svg class="preview" viewBox={chart.bounds.join(" ")} role="img" aria-label="The map">
          <Land chart={chart} factions={factions} />
        </svg>
      )}
      {picture && <img class="preview" alt="The board" src={`data:image/webp;base64,${picture}`} />}
      {part.units && (
        <ul class="preview-rows" tabindex={0} aria-label="Units">
          {Object.values(part.units).slice(0, ROWS_SHOWN).map((
            { name, faction, hp, campaign, battle },
            n,
          ) => (
            <li key={n}>
              <b>{name}</b>, {factions[faction]?.name}: {hp} HP
              {campaign &&
                `, Offense ${campaign.offense}, Armor ${campaign.armor}, Defense ${campaign.defense}, Speed ${campaign.speed}`}
              {battle &&
                `, attack ${battle.attack}, defense ${battle.defense}, damage ${battle.damage}`}
            </li>
          ))}
        </ul>
      )}
      {name_properties.length > 1 && (
        <Choice
          label="The property that holds the names"
          value={name_properties[0]}
          of={name_properties.map((it) => [it, it])}
          onChange={(name_property) => again({ name_property })}
        />
      )}
      <Sentences title="Understood" of={understood} />
      <Sentences title="Left out" of={left_out} />
      {replaces && (
        <p class="callout">It takes the place of the present map. Undo brings that back.</p>
      )}
    </>
  );
}

function Sentences({ title, of }: { title: string; of: string[] }) {
  return of.length === 0 ? null : (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul class="bullets">{of.map((it) => <li key={it}>{it}</li>)}</ul>
    </section>
  );
}

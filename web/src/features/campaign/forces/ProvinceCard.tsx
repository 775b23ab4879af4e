import { Button } from "../../../ui/Button.tsx";
import { listed, titled } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";
import { EditButton } from "../edit/EditDialog.tsx";
import { features, holder } from "../glossary.ts";
import { RevealButton } from "../gm/UnitTools.tsx";
import { Notes } from "../Notes.tsx";
import { UnitRow } from "./UnitRow.tsx";

export function ProvinceCard({ council, id }: { council: Council; id: string }) {
  const { view, campaign, orderable, session } = council;
  const province = view.provinces[id];
  const { cover, projects } = view.rules.campaign;
  const units = council.unitsIn(id);
  const border = (other: string) =>
    province.closed.includes(other)
      ? " (no bridge)"
      : province.bridged.includes(other)
      ? " (bridge)"
      : "";
  return (
    <section
      class="stack"
      aria-label={province.name}
      style={province.owner && council.tint(province.owner)}
    >
      <div>
        <h2 data-landing class={province.owner && "flagged"}>{province.name}</h2>
        <p>
          {holder(province, view.factions)}
          {province.core && `. Core territory of ${council.factionName(province.core)}`}.
        </p>
        <p class="muted">
          {features(province).join(" · ")} · Cover +{cover[province.terrain]}
          {province.works && `, or +${cover[province.works]} for the owner's friends`}
        </p>
      </div>
      {orderable && council.whereIs(orderable) !== id && (
        <Button
          look="primary"
          onPress={() => council.march(id)}
        >
          March {council.unitName(orderable)} here
        </Button>
      )}
      {campaign.in_sight && !campaign.in_sight[id] && <p class="muted">Out of your sight.</p>}
      {campaign.clashes[id] && (
        <p>⚔ {listed(campaign.clashes[id].map((it) => council.factionName(it)))} fought here.</p>
      )}
      <ul class="units">{units.map((it) => <UnitRow key={it} council={council} id={it} />)}</ul>
      {Object.entries(campaign.projects).filter(([, it]) => it.province === id).map(([key, it]) => (
        <p key={key}>
          {titled(it.kind)}
          {it.toward && ` to ${council.place(it.toward)}`}: {it.work} of {projects[it.kind]} work.
        </p>
      ))}
      <div class="row" role="group" aria-label="Borders">
        <span class="muted">Borders:</span>
        {province.neighbors.map((other) => (
          <button
            key={other}
            type="button"
            class="link"
            onClick={() => council.select(orderable, other)}
          >
            {council.place(other)}
            {border(other)}
          </button>
        ))}
      </div>
      <Notes council={council} about="province" subject={id} />
      {session.runsGame && (
        <div class="row">
          <EditButton council={council} what="province" id={id}>Edit</EditButton>
          <EditButton council={council} what="unit" preset={{ "campaign.province": id }}>
            Add a unit here
          </EditButton>
          <RevealButton council={council} what="province" id={id} />
        </div>
      )}
    </section>
  );
}

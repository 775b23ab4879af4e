/** The province under the cursor, in words. It is how a screen reader sees the map. */

import { listed } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";
import { attacks, features, holder, states } from "../glossary.ts";

export function Caption({ council }: { council: Council }) {
  const { view, campaign } = council;
  const id = council.cursor.value ?? "";
  const province = view.provinces[id];
  const move = council.options?.moves.find(({ to }) => to === id);
  const parts = province && [
    province.name,
    move && (attacks(move.order) ? "In reach, with an attack" : "In reach"),
    holder(province, view.factions),
    ...features(province),
    campaign.in_sight && !campaign.in_sight[id] && "Out of sight",
    listed(council.unitsIn(id).map((it) => counter(council, it))),
  ];
  return <p class="caption" aria-live="polite" aria-atomic>{parts?.filter(Boolean).join(" · ")}</p>;
}

function counter(council: Council, id: string): string {
  const { name, faction, hp, cycle } = council.heardOf(id)!;
  const facts = [
    council.factionName(faction),
    `${hp} HP`,
    ...states(council.formation(id)).map((it) => it.text.toLowerCase()),
    cycle && `last seen in cycle ${cycle}`,
  ];
  return `${name} (${facts.filter(Boolean).join(", ")})`;
}

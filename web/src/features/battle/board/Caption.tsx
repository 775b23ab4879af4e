import type { Square } from "../../../api/types.ts";
import { listed, titled } from "../../../ui/words.ts";
import { includes, label, SIDES } from "../../../graphics/board/geometry.ts";
import { describeGround } from "../glossary.ts";
import type { Table } from "../state/store.ts";

/** Says what is under the cursor, to the eye and to a screen reader. */
export function Caption({ table }: { table: Table }) {
  const square = table.cursor.value;
  return (
    <p class="caption" aria-live="polite" aria-atomic="true">{square && describe(table, square)}</p>
  );
}

function describe(table: Table, square: Square): string {
  const { battle, view } = table;
  const ground = view.rules.battle.terrain[battle.board.terrain[square[1]][square[0]]];
  const zone = SIDES.find((side) => includes(battle.sides[side].zones, square));
  const feature = table.featureAt(square) ?? "";
  const structure = battle.structures[feature];
  const arrival = table.pending.arrivalAt(square);
  return [
    label(square),
    ...table.occupants(square).map((id) => describeUnit(table, id)),
    arrival && `${table.sheet(arrival.unit).name} will come on here`,
    structure
      ? `${structure.name}, ${structure.hp} of ${structure.max_hp} HP`
      : battle.traps[feature]?.name,
    titled(describeGround(ground)),
    zone && `Zone of ${table.sideName(zone)}`,
    meaning(table, square),
  ].filter(Boolean).join(" · ");
}

function describeUnit(table: Table, id: string): string {
  const { name, faction, hp, max_hp } = table.sheet(id);
  const { facing, conditions, engaged, spent } = table.battle.units[id];
  return [
    `${name} (${table.factionName(faction)})`,
    `${hp} of ${max_hp} HP`,
    `facing ${facing}`,
    ...conditions.map(titled),
    engaged.length > 0 && `engaged with ${listed(engaged.map((it) => table.sheet(it).name))}`,
    spent.includes("action") && "has acted",
  ].filter(Boolean).join(", ");
}

/** In words, what the marks on the square show. */
function meaning(table: Table, square: Square): string | undefined {
  const [brush, plan] = [table.brush.value, table.planAt(square)];
  if (includes(brush ? brush.squares?.() ?? [] : table.placements, square)) {
    return brush?.save ? "Marked" : "Can be picked";
  }
  if (brush || !plan) return;
  if ("strike" in plan) return "Can be attacked";
  const risk = plan.walk.risks?.parting ? " and a parting attack" : "";
  return `In reach, for ${plan.walk.cost} movement${risk}`;
}

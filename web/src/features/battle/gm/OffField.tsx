import { Button } from "../../../ui/Button.tsx";
import { SIDES } from "../../../graphics/board/geometry.ts";
import { STATUSES } from "../glossary.ts";
import type { Table } from "../state/store.ts";

/** The GM's way to the units that are not on the board: reserves, and those that fell or left. */
export function OffField({ table }: { table: Table }) {
  const { roster, units } = table.battle;
  const absent = Object.keys(roster).filter((id) => !units[id]);
  if (!absent.length) return null;

  function show(unit: string) {
    table.select(unit);
    // Its card comes at the top. The whole panel scrolls on a phone, and elsewhere its controls.
    document.querySelectorAll(".panel, .panel .controls").forEach((part) => part.scrollTo(0, 0));
  }

  return (
    <details>
      <summary>Units off the field ({absent.length})</summary>
      {SIDES.map((side) => {
        const own = absent.filter((id) => roster[id].side === side);
        return own.length > 0 && (
          <div key={side} class="stack tight" style={table.sideTint(side)}>
            <h3 class="flagged">{table.sideName(side)}</h3>
            <div class="row">
              {own.map((id) => (
                <Button
                  key={id}
                  pressed={table.unit === id}
                  onPress={() => show(id)}
                >
                  {table.sheet(id).name} · {STATUSES[roster[id].status]}
                </Button>
              ))}
            </div>
          </div>
        );
      })}
    </details>
  );
}

import { SIDES } from "../../../graphics/board/geometry.ts";
import { Button } from "../../../ui/Button.tsx";
import { STATUSES } from "../glossary.ts";
import type { BattleStore } from "../state/store.ts";

/** The GM's list of units that are not on the board: reserves, and those that fell or left. */
export function OffField({ store }: { store: BattleStore }) {
  const { roster, units } = store.battle;
  const absent = Object.keys(roster).filter((id) => !units[id]);
  if (!absent.length) return null;

  function show(unit: string) {
    store.select(unit);
    // Scroll up to the unit's card. On a phone the panel scrolls, and elsewhere its controls.
    document.querySelectorAll(".panel, .panel .controls").forEach((part) => part.scrollTo(0, 0));
  }

  return (
    <details>
      <summary>Units off the field ({absent.length})</summary>
      {SIDES.map((side) => {
        const own = absent.filter((id) => roster[id].side === side);
        return own.length > 0 && (
          <div key={side} class="stack tight" style={store.sideTint(side)}>
            <h3 class="flagged">{store.sideName(side)}</h3>
            <div class="row">
              {own.map((id) => (
                <Button
                  key={id}
                  pressed={store.unit === id}
                  onPress={() => show(id)}
                >
                  {store.sheet(id).name} · {STATUSES[roster[id].status]}
                </Button>
              ))}
            </div>
          </div>
        );
      })}
    </details>
  );
}

import type { SideName } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Confirm } from "../../../ui/Dialog.tsx";
import { listed } from "../../../ui/words.ts";
import type { Brush } from "../state/brush.ts";
import type { BattleStore } from "../state/store.ts";
import { describeDesign } from "./FeatureCard.tsx";

/** The structures and traps that a side may still place before deployment. */
export function Allowance({ store, side }: { store: BattleStore; side: SideName }) {
  const { structures, traps } = store.view.rules.battle;
  const left = Object.entries(store.options.value.response?.allowance[side] ?? {});
  const unplaced = listed(
    left.map(([kind, count]) => `${(traps[kind] ?? structures[kind]).name} × ${count}`),
  );
  const teammates = store.awaitedTeammates(side).map((id) => store.view.champions[id].name);
  const consequence = teammates.length
    ? `Left to place: ${unplaced}. You leave that to ${listed(teammates)}.`
    : `Not placed, and so lost: ${unplaced}.`;
  return (
    <section
      class="stack tight"
      style={store.sideTint(side)}
      aria-label={`Allowance of ${store.sideName(side)}`}
    >
      <h3 class="flagged">
        {store.sideName(side)}: {left.length ? "left to place" : "all is placed"}
      </h3>
      {left.map(([kind, count]) => {
        const { name } = traps[kind] ?? structures[kind];
        const brush: Brush = {
          title: `Place: ${name}`,
          hint: "Pick a lit square.",
          once: true,
          hasLapsed: () =>
            !store.battle.preparing.includes(side) ||
            !store.onTurn.some((id) => store.battle.champions[id].side === side),
          squares: () => store.options.value.response?.sites[side] ?? [],
          use: (at) => store.send({ type: "prepare", side, kind, at }),
        };
        return (
          <Button key={kind} look="offer" onPress={() => store.takeBrush(brush)}>
            <b>{name}</b> <span>× {count}</span>
            <small>
              {traps[kind]
                ? `A hidden trap. It stops the first enemy to enter, for ${
                  traps[kind].damage
                } damage.`
                : `${structures[kind].hp} HP. ${describeDesign(structures[kind])}`}
            </small>
          </Button>
        );
      })}
      <div class="row">
        <Confirm
          look={left.length ? undefined : "primary"}
          consequence={left.length > 0 && consequence}
          onConfirm={() => store.send({ type: "finish_preparation", side })}
        >
          Finish preparing
        </Confirm>
      </div>
    </section>
  );
}

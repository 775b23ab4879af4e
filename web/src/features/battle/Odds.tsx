/** The odds of the attack, or the risks of the move, that a player is considering. */

import { useEffect, useRef } from "preact/hooks";
import type { Schemas } from "../../api/types.ts";
import { label, same } from "../../graphics/board/geometry.ts";
import { Button } from "../../ui/Button.tsx";
import { Figures } from "../../ui/Figures.tsx";
import { itemised, listed, percent, signed, sum, titled } from "../../ui/words.ts";
import { focusBoard } from "./board/focus.ts";
import { type AttackOption, isHarmless, type MoveOption } from "./state/options.ts";
import type { BattleStore } from "./state/store.ts";

const OUTCOMES = {
  miss: "Miss",
  glancing: "Glancing ×½",
  hit: "Hit",
  critical: "Critical ×1½",
  natural_critical: "Natural 20 ×2",
};
const MOVE_VERBS = { move: "Move", forced: "Force march", disengage: "Disengage", drive: "Drive" };

export function Odds({ store }: { store: BattleStore }) {
  const aimed = store.aimed.value;
  const square = aimed ?? store.cursor.value;
  const plan = store.planAt(square);
  const section = useRef<HTMLElement>(null);

  // After aiming with a button on the unit's card, move the focus to the odds.
  useEffect(() => {
    if (aimed && document.activeElement?.closest(".actions")) section.current?.focus();
  }, [aimed]);

  function cancel() {
    store.aim();
    store.cursor.value = undefined;
    focusBoard();
  }

  function commit() {
    focusBoard();
    store.carryOut(plan!);
  }

  if (!square || !plan || isHarmless(plan) || store.brush.value) return null;
  const verb = "move" in plan ? MOVE_VERBS[store.moveMode.value] : plan.attack.verb;
  const variants = store.options.value.attacks(store.unit!).filter(({ at }) => same(at, square));
  const corner = square[0] < store.battle.board.width / 2 ? "right" : "left";
  return (
    <section
      ref={section}
      class={`odds ${corner} ${aimed ? "aimed" : ""}`}
      aria-label="Odds"
      tabindex={aimed && 0}
      onKeyDown={(event) => event.key === "Escape" && cancel()}
    >
      {"attack" in plan && aimed && variants.length > 1 && (
        <div class="row" role="group" aria-label="Ways to attack">
          {variants.map((variant) => (
            <Button
              key={variant.id}
              pressed={variant.id === plan.attack.id}
              onPress={() => store.aim(aimed, variant)}
            >
              {variant.verb}: {listed(variant.targets.map((target) =>
                targetName(store, target)
              ))}
            </Button>
          ))}
        </div>
      )}
      {"move" in plan
        ? <MoveRisks store={store} move={plan.move} verb={verb} />
        : plan.attack.targets.map((target) => (
          <AttackOdds key={target.unit} store={store} target={target} />
        ))}
      {aimed
        ? (
          <div class="row end">
            <Button onPress={cancel}>Cancel</Button>
            <Button look="danger" onPress={commit}>{verb}</Button>
          </div>
        )
        : (
          <p class="muted">
            Pick it once to aim{variants.length > 1 &&
              `, and to choose from ${variants.length} ways to attack`}. Pick it again to commit.
          </p>
        )}
    </section>
  );
}

type Target = AttackOption["targets"][number];

function targetName({ view, battle }: BattleStore, { unit, odds }: Target): string {
  return (battle.structures[odds.structure ?? ""] ?? view.units[unit ?? ""])?.name ?? "that square";
}

function AttackOdds({ store, target }: { store: BattleStore; target: Target }) {
  const [{ units }, { odds }] = [store.view, target];
  const strays = Object.entries(odds.strays ?? {}).map(([id, chance]) =>
    `${units[id].name} ${percent(chance)}`
  );
  const outcomes = Object.entries(OUTCOMES).filter(([outcome]) => odds.outcomes[outcome] > 0);
  return (
    <>
      <h2>{units[store.unit!].name} against {targetName(store, target)}</h2>
      <p class="muted">
        d20 {signed(sum(odds.modifiers))} <Parts of={odds.modifiers} />
        {odds.edge && ` with ${odds.edge}`} against defense {sum(odds.defense_modifiers)}{" "}
        <Parts of={odds.defense_modifiers} />
      </p>
      {odds.falter > 0 && <p>Wavering: {percent(odds.falter)} that it will not attack at all.</p>}
      <div class="spread-bar" aria-hidden="true">
        {outcomes.map(([outcome]) => (
          <span key={outcome} class={outcome} style={{ flex: odds.outcomes[outcome] }} />
        ))}
      </div>
      <ul class="outcomes">
        {outcomes.map(([outcome, name]) => (
          <li key={outcome} class={outcome}>
            <b>{percent(odds.outcomes[outcome])}</b> {name}
          </li>
        ))}
      </ul>
      {odds.structure
        ? (
          <Figures
            of={[
              ["Damage", odds.expected_damage.toFixed(1)],
              ["Collapse", percent(odds.destroy)],
              ...odds.reaches_occupant === undefined
                ? []
                : [["Hurts those inside", percent(odds.reaches_occupant)]],
            ]}
          />
        )
        : <Harm harm={odds} />}
      {strays.length > 0 && <p class="muted">A miss may fall on: {strays.join(", ")}.</p>}
      {odds.retaliation
        ? (
          <>
            <h3>Retaliation: {percent(odds.retaliation.chance)} likely</h3>
            <Harm harm={odds.retaliation} toYou />
          </>
        )
        : <h3 class="safe">No retaliation</h3>}
    </>
  );
}

function Parts({ of }: { of: Record<string, number> }) {
  const { base: _, ...others } = of;
  return Object.keys(others).length ? <>({itemised(others)})</> : null;
}

function MoveRisks({ store, move, verb }: { store: BattleStore; move: MoveOption; verb: string }) {
  const { parting, stuck, exertion } = move.risks!;
  return (
    <>
      <h2>{verb} to {label(move.command.to)}</h2>
      {exertion && <p>It spends the action, and leaves the unit {titled(exertion)}.</p>}
      {stuck && <p>Difficult ground: {percent(stuck)} that it stays stuck.</p>}
      {parting && (
        <>
          <h3>
            Parting attack from {listed(parting.attackers.map((id) => store.view.units[id].name))}
          </h3>
          <Harm harm={parting} toYou />
        </>
      )}
    </>
  );
}

function Harm({ harm, toYou }: { harm: Omit<Schemas["Parting"], "attackers">; toYou?: boolean }) {
  const figures = [
    [toYou ? "Damage to you" : "Damage", harm.expected_damage.toFixed(1)],
    ["Destroy", percent(harm.destroy)],
    ["Break", percent(harm.breaks)],
    ["Shatter", percent(harm.shatters)],
  ];
  return <Figures of={figures} />;
}

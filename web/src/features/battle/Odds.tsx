/** The odds of the attack, or the risks of the move, that a player is weighing. */

import { useEffect, useRef } from "preact/hooks";
import type { Schemas } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { Figures } from "../../ui/forms/fields.tsx";
import { itemised, listed, percent, signed, sum, titled } from "../../ui/words.ts";
import { focusBoard } from "./board/focus.ts";
import { label, same } from "../../graphics/board/geometry.ts";
import { isHarmless, type Strike, type Walk } from "./state/options.ts";
import type { Table } from "./state/store.ts";

const OUTCOMES = {
  miss: "Miss",
  glancing: "Glancing ×½",
  hit: "Hit",
  critical: "Critical ×1½",
  natural_critical: "Natural 20 ×2",
};
const GAITS = { move: "Move", forced: "Force march", disengage: "Disengage", drive: "Drive" };

export function Odds({ table }: { table: Table }) {
  const aimed = table.aimed.value;
  const square = aimed ?? table.cursor.value;
  const plan = table.planAt(square);
  const section = useRef<HTMLElement>(null);

  // Aimed by a button of the card, the way on is here. Aimed on the board, it is another pick.
  useEffect(() => {
    if (aimed && document.activeElement?.closest(".actions")) section.current?.focus();
  }, [aimed]);

  function cancel() {
    table.aim();
    table.cursor.value = undefined;
    focusBoard();
  }

  function commit() {
    focusBoard();
    table.carryOut(plan!);
  }

  if (!square || !plan || isHarmless(plan) || table.brush.value) return null;
  const verb = "walk" in plan ? GAITS[table.gait.value] : plan.strike.verb;
  const variants = table.menu.value.strikes(table.unit!).filter(({ at }) => same(at, square));
  const corner = square[0] < table.battle.board.width / 2 ? "right" : "left";
  return (
    <section
      ref={section}
      class={`odds ${corner} ${aimed ? "aimed" : ""}`}
      aria-label="Odds"
      tabindex={aimed && 0}
      onKeyDown={(event) => event.key === "Escape" && cancel()}
    >
      {"strike" in plan && aimed && variants.length > 1 && (
        <div class="row" role="group" aria-label="Ways to attack">
          {variants.map((it) => (
            <Button
              key={it.id}
              pressed={it.id === plan.strike.id}
              onPress={() => table.aim(aimed, it)}
            >
              {it.verb}: {listed(it.targets.map((target) =>
                targetName(table, target)
              ))}
            </Button>
          ))}
        </div>
      )}
      {"walk" in plan
        ? <WalkRisks table={table} walk={plan.walk} verb={verb} />
        : plan.strike.targets.map((it) => <StrikeOdds key={it.unit} table={table} target={it} />)}
      {aimed
        ? (
          <div class="row end">
            <Button onPress={cancel}>
              Cancel
            </Button>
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

type Target = Strike["targets"][number];

function targetName({ view, battle }: Table, { unit, odds }: Target): string {
  return (battle.structures[odds.structure ?? ""] ?? view.units[unit ?? ""])?.name ?? "that square";
}

function StrikeOdds({ table, target }: { table: Table; target: Target }) {
  const [{ units }, { odds }] = [table.view, target];
  const strays = Object.entries(odds.strays ?? {}).map(([id, chance]) =>
    `${units[id].name} ${percent(chance)}`
  );
  const outcomes = Object.entries(OUTCOMES).filter(([outcome]) => odds.outcomes[outcome] > 0);
  return (
    <>
      <h2>{units[table.unit!].name} against {targetName(table, target)}</h2>
      <p class="muted">
        d20 {signed(sum(odds.modifiers))} <Parts of={odds.modifiers} />
        {odds.edge && ` with ${odds.edge}`} against defense {sum(odds.defense_modifiers)}{" "}
        <Parts of={odds.defense_modifiers} />
      </p>
      {odds.falter > 0 && <p>Wavering: {percent(odds.falter)} that it will not attack at all.</p>}
      <div class="spread-bar" aria-hidden="true">
        {outcomes.map(([it]) => <span key={it} class={it} style={{ flex: odds.outcomes[it] }} />)}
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

function WalkRisks({ table, walk, verb }: { table: Table; walk: Walk; verb: string }) {
  const { parting, stuck, exertion } = walk.risks!;
  return (
    <>
      <h2>{verb} to {label(walk.command.to)}</h2>
      {exertion && <p>It spends the action, and leaves the unit {titled(exertion)}.</p>}
      {stuck && <p>Difficult ground: {percent(stuck)} that it stays stuck.</p>}
      {parting && (
        <>
          <h3>
            Parting attack from {listed(parting.attackers.map((id) => table.view.units[id].name))}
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

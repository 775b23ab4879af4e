/** What the GM can do to one unit, for reasons of the story. */

import type { Condition } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Confirm } from "../../../ui/Dialog.tsx";
import { SetChoice, SetNumber } from "../../../ui/forms/fields.tsx";
import { titled } from "../../../ui/words.ts";
import { COMPASS } from "../../../graphics/board/geometry.ts";
import { CONDITIONS, EFFECTS } from "../glossary.ts";
import type { Table } from "../state/store.ts";
import { champions } from "./choices.ts";

const SETTABLE = (Object.keys(CONDITIONS) as Condition[]).filter((it) => it !== "diminished");

export function GmHand({ table, unit }: { table: Table; unit: string }) {
  const { battle, view } = table;
  const [{ name, hp, max_hp }, fighter] = [view.units[unit], battle.units[unit]];
  const [casualties] = table.menu.value.all("count_as_casualties", unit);

  function place() {
    table.takeBrush({
      title: `Place ${name}`,
      hint: "Pick any square with room.",
      once: true,
      hasLapsed: () => !table.battle.roster[unit],
      use: (at) => table.send({ type: "place", unit, at }),
    });
  }

  return (
    <details>
      <summary>The GM's hand</summary>
      <div class="stack">
        <div class="row">
          <SetNumber
            label="HP"
            value={hp}
            max={max_hp}
            onSet={(hp) => table.send({ type: "set_hp", unit, hp })}
          />
          <Button onPress={place}>Place…</Button>
          <Confirm
            consequence={`${name} leaves this battle as it is, and stays in the game.`}
            onConfirm={() => table.send({ type: "remove_unit", unit })}
          >
            Remove
          </Confirm>
          {casualties && (
            <Button onPress={() => table.send(casualties.command)}>Count as casualties</Button>
          )}
        </div>
        <div class="row">
          <SetChoice
            label="Commanded by"
            value={battle.roster[unit].champion}
            of={champions(table)}
            onSet={(champion) => table.send({ type: "assign", unit, champion })}
          />
          {fighter && (
            <SetChoice
              label="Facing"
              value={fighter.facing}
              of={COMPASS.map((it) => [it, titled(it)])}
              onSet={(facing) => table.turnByHand(unit, facing)}
            />
          )}
        </div>
        {fighter && battle.turn && (
          <div class="row">
            {(Object.keys(EFFECTS) as (keyof typeof EFFECTS)[]).map((effect) => (
              <Button
                key={effect}
                onPress={() => table.send({ type: "affect", unit, effect })}
              >
                {EFFECTS[effect]}
              </Button>
            ))}
          </div>
        )}
        {fighter && (
          <div class="actions" role="group" aria-label="Conditions">
            {SETTABLE.map((it) => (
              <Button
                key={it}
                pressed={fighter.conditions.includes(it)}
                onPress={() => table.toggleCondition(unit, it)}
              >
                {titled(it)}
              </Button>
            ))}
          </div>
        )}
      </div>
    </details>
  );
}

/** The GM enters what was played away from the board: a duel, or the whole battle. */

import { useSignal } from "@preact/signals";
import type { SideName } from "../../api/types.ts";
import { FormButton } from "../../ui/Dialog.tsx";
import { Check, Choice, Prose, toggled } from "../../ui/fields.tsx";
import { SIDES } from "../geometry.ts";
import type { Table } from "../table.ts";
import { champions, sides } from "./choices.ts";

/** A number field for each id, which may hold any characters. */
function HitPoints({ of, left, onChange }: {
  of: { id: string; name: string; hp: number; max_hp: number }[];
  left: Record<string, number>;
  onChange(left: Record<string, number>): void;
}) {
  return of.map(({ id, name, hp, max_hp }) => (
    <label key={id} class="inline">
      <input
        type="number"
        required
        min={0}
        max={max_hp}
        defaultValue={left[id] ?? hp}
        onInput={(event) => onChange({ ...left, [id]: event.currentTarget.valueAsNumber })}
      />
      HP of {name}
    </label>
  ));
}

export function Duel({ table }: { table: Table }) {
  const { view, battle } = table;
  const pair = SIDES.map((side) => battle.order.find((id) => battle.champions[id].side === side)!);
  const [duellists, left, text] = [
    useSignal(pair),
    useSignal<Record<string, number>>({}),
    useSignal(""),
  ];
  const hp = () =>
    Object.fromEntries(duellists.value.map((id) => [id, left.value[id] ?? view.champions[id].hp]));
  return (
    <FormButton
      label="Record a duel"
      verb="Record"
      onSubmit={() => table.send({ type: "duel", hp: hp(), text: text.value })}
    >
      <div class="row">
        {duellists.value.map((id, n) => (
          <Choice
            key={n}
            label={n ? "Against" : "Champion"}
            value={id}
            of={champions(table)}
            onChange={(it) => duellists.value = duellists.value.with(n, it)}
          />
        ))}
      </div>
      <HitPoints
        of={duellists.value.map((id) => ({ id, ...view.champions[id] }))}
        left={left.value}
        onChange={(it) => left.value = it}
      />
      <Prose label="How it went" text={text} required={false} />
    </FormButton>
  );
}

export function EnterResult({ table }: { table: Table }) {
  const { view, battle } = table;
  const [victor, hp] = [useSignal<SideName | "">(""), useSignal<Record<string, number>>({})];
  const prisoners = useSignal<string[]>([]);
  const enter = () =>
    table.send({
      type: "enter_result",
      victor: victor.value || undefined,
      hp: hp.value,
      prisoners: prisoners.value,
    });
  return (
    <FormButton label="Enter a result" verb="End the battle so" onSubmit={enter}>
      <p>
        For a battle played at a real table. Give what each unit has left, after any regrouping.
      </p>
      <Choice
        label="Victor"
        value={victor.value}
        of={[["", "Nobody"], ...sides(table)]}
        onChange={(it) => victor.value = it}
      />
      {Object.keys(battle.roster).map((id) => (
        <div key={id} class="row spread" style={table.unitTint(id)}>
          <span class="flagged">
            <HitPoints
              of={[{ id, ...view.units[id] }]}
              left={hp.value}
              onChange={(it) =>
                hp.value = it}
            />
          </span>
          <Check
            checked={prisoners.value.includes(id)}
            onChange={() =>
              prisoners.value = toggled(prisoners.value, id)}
          >
            Prisoner
          </Check>
        </div>
      ))}
    </FormButton>
  );
}

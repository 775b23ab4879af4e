/** The GM's tools that need more than a press. */

import { useSignal } from "@preact/signals";
import { library } from "../../api/library.ts";
import type { SideName } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { FormButton } from "../../ui/Dialog.tsx";
import { Check, Choice, named, Prose, toggled } from "../../ui/fields.tsx";
import type { Field, Json } from "../../ui/record.ts";
import { RecordFields } from "../../ui/RecordFields.tsx";
import { titled } from "../../words.ts";
import { SIDES } from "../geometry.ts";
import type { Table } from "../table.ts";

interface Props {
  table: Table;
  /** Puts the GM's tools away, so that the board can be seen. */
  close(): void;
}

function champions({ battle, view }: Table): [string, string][] {
  return battle.order.map((id) => [id, view.champions[id].name]);
}

function sides(table: Table): [SideName, string][] {
  return SIDES.map((side) => [side, table.sideName(side)]);
}

export function AddUnit({ table, close }: Props) {
  const { view, battle } = table;
  const [champion, chosen, name] = [
    useSignal(battle.order[0]),
    useSignal("new:spearmen"),
    useSignal(""),
  ];
  const { faction, stand_in } = view.champions[champion.value];
  const idle = named(view.units).filter(([id]) =>
    view.units[id].faction === faction && !battle.roster[id]
  );
  const types = library().units;
  const type = types[chosen.value.slice("new:".length)];

  async function add() {
    const unit = chosen.value.startsWith("new:")
      ? {
        name: name.value || type.name,
        faction,
        champion: stand_in ? undefined : champion.value,
        hp: type.hp,
        tags: type.tags,
        battle: type.battle,
      }
      : chosen.value;
    if (!await table.send({ type: "add_unit", champion: champion.value, unit })) return false;
    table.select(Object.keys(table.battle.roster).find((id) => !battle.roster[id]));
    close();
    return true;
  }

  return (
    <FormButton label="Add a unit" verb="Add to the reserve" onSubmit={add}>
      <Choice
        label="For"
        value={champion.value}
        of={champions(table)}
        onChange={(id) => [champion.value, chosen.value] = [id, "new:spearmen"]}
      />
      <Choice
        label="Unit"
        value={chosen.value}
        of={[...named(types).map(([id, name]) => [`new:${id}`, `New: ${name}`] as const), ...idle]}
        onChange={(id) => chosen.value = id}
      />
      {chosen.value.startsWith("new:") && type && (
        <label>
          Name. {type.note}
          <input
            placeholder={type.name}
            value={name}
            onInput={(event) => name.value = event.currentTarget.value}
          />
        </label>
      )}
    </FormButton>
  );
}

export function Paint({ table, close }: Props) {
  const { structures, traps, terrain } = table.view.rules.battle;
  const [kind, side, symbol] = [useSignal("wall"), useSignal<SideName>("defender"), useSignal(".")];
  const features = { ...structures, ...traps };

  function begin(title: string, command: NonNullable<Table["brush"]["value"]>["command"]) {
    close();
    table.brush.value = { title, hint: "Pick squares, for as long as you like.", command };
  }

  return (
    <>
      <div class="row bottom">
        <Choice
          label="Structure or trap"
          value={kind.value}
          of={named(features)}
          onChange={(id) => kind.value = id}
        />
        <Choice
          label="Whose"
          value={side.value}
          of={sides(table)}
          onChange={(id) => side.value = id}
        />
        <Button
          onPress={() =>
            begin(
              `Add: ${features[kind.value].name}`,
              (at) => ({ type: "add_feature", kind: kind.value, side: side.value, at }),
            )}
        >
          Place
        </Button>
      </div>
      <div class="row bottom">
        <Choice
          label="Terrain"
          value={symbol.value}
          of={named(terrain).map(([id, name]) => [id, titled(name)])}
          onChange={(id) => symbol.value = id}
        />
        <Button
          onPress={() =>
            begin(
              `Paint: ${terrain[symbol.value].name}`,
              (at) => ({ type: "set_terrain", terrain: symbol.value, at }),
            )}
        >
          Paint
        </Button>
      </div>
    </>
  );
}

export function Allow({ table, side }: { table: Table; side: SideName }) {
  const { structures, traps } = table.view.rules.battle;
  const allowed = useSignal<Json>(table.battle.sides[side].preparation);
  const fields = named({ ...structures, ...traps }).map(([path, label]): Field => ({
    is: "number",
    optional: true,
    path,
    label,
  }));
  return (
    <FormButton
      label="Allow preparation"
      verb="Allow"
      onSubmit={() =>
        table.send({ type: "arrange", side, preparation: allowed.value as Record<string, number> })}
    >
      <p>How many of each {table.sideName(side)} may put on the field before anyone deploys.</p>
      <RecordFields
        fields={fields}
        record={allowed.value}
        onChange={(now) => allowed.value = now}
      />
    </FormButton>
  );
}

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

export function Duel({ table }: Props) {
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

export function EnterResult({ table }: Props) {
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

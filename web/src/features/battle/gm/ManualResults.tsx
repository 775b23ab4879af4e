/** The GM's forms to enter a duel, or a whole battle, that was played away from the board. */

import type { Signal } from "@preact/signals";
import type { SideName } from "../../../api/types.ts";
import { SIDES } from "../../../graphics/board/geometry.ts";
import { FormButton } from "../../../ui/Dialog.tsx";
import { toggled } from "../../../ui/forms/choices.ts";
import { bound, Check, Choice, Prose } from "../../../ui/forms/fields.tsx";
import { NumberInput } from "../../../ui/forms/inputs.tsx";
import { notify } from "../../../ui/Toast.tsx";
import type { BattleStore } from "../state/store.ts";
import { champions, sides } from "./choices.ts";

/** The HP that were typed, by id. A field that was emptied holds null. */
type Typed = Record<string, number | null>;

function HitPoints({ id, of: { name, hp, max_hp }, typed }: {
  id: string;
  of: { name: string; hp: number; max_hp: number };
  typed: Signal<Typed>;
}) {
  return (
    <label class="inline">
      <NumberInput
        required
        min={0}
        max={max_hp}
        value={Object.hasOwn(typed.value, id) ? typed.value[id] ?? undefined : hp}
        onChange={(left) => typed.value = { ...typed.value, [id]: left ?? null }}
      />
      HP of {name}
    </label>
  );
}

export function Duel({ store }: { store: BattleStore }) {
  const { view, battle, session } = store;
  const chosen = session.stored<string[]>(`duellists ${store.id}`, []);
  const left = session.stored<Typed>(`duel hp ${store.id}`, {});
  const text = session.stored(`duel ${store.id}`, "");
  const duellists = SIDES.map((side, n) =>
    battle.order.find((id) => id === chosen.value[n]) ??
      battle.order.find((id) => battle.champions[id].side === side)!
  );

  function record() {
    if (duellists[0] === duellists[1]) {
      notify("A duel is between two different champions.", true);
      return Promise.resolve(false);
    }
    const hp = duellists.map((id) => [id, left.value[id] ?? view.champions[id].hp]);
    const duel = { hp: Object.fromEntries(hp), text: text.value };
    return store.send({ type: "duel", ...duel }, { resets: [chosen, left, text] });
  }

  return (
    <FormButton label="Record a duel" verb="Record" onSubmit={record}>
      <div class="row">
        {duellists.map((id, n) => (
          <Choice
            key={n}
            label={n ? "Against" : "Champion"}
            value={id}
            of={champions(store)}
            onChange={(other) => chosen.value = duellists.with(n, other)}
          />
        ))}
      </div>
      {[...new Set(duellists)].map((id) => (
        <HitPoints key={id} id={id} of={view.champions[id]} typed={left} />
      ))}
      <Prose label="How it went" text={text} required={false} />
    </FormButton>
  );
}

export function EnterResult({ store }: { store: BattleStore }) {
  const { view, battle, session } = store;
  const victor = session.stored<SideName | "">(`victor ${store.id}`, "");
  const left = session.stored<Typed>(`result hp ${store.id}`, {});
  const prisoners = session.stored<string[]>(`prisoners ${store.id}`, []);
  const units = Object.keys(battle.roster);

  function enter() {
    const typed = units.filter((id) => Object.hasOwn(left.value, id));
    const result = {
      victor: victor.value || undefined,
      hp: Object.fromEntries(typed.map((id) => [id, left.value[id]!])),
      prisoners: units.filter((id) => prisoners.value.includes(id)),
    };
    return store.send({ type: "enter_result", ...result }, { resets: [victor, left, prisoners] });
  }

  return (
    <FormButton label="Enter a result" verb="End the battle so" onSubmit={enter}>
      <p>
        For a battle played at a real table. Give what each unit has left, after any regrouping.
      </p>
      <Choice label="Victor" {...bound(victor)} of={[["", "Nobody"], ...sides(store)]} />
      {units.map((id) => (
        <div key={id} class="row spread" style={store.unitTint(id)}>
          <span class="flagged">
            <HitPoints id={id} of={view.units[id]} typed={left} />
          </span>
          <Check
            checked={prisoners.value.includes(id)}
            onChange={(on) => prisoners.value = toggled(prisoners.value, id, on)}
          >
            Prisoner
          </Check>
        </div>
      ))}
    </FormButton>
  );
}

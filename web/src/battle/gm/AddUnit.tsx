import { useSignal } from "@preact/signals";
import { library } from "../../api/library.ts";
import { FormButton } from "../../ui/Dialog.tsx";
import { Choice, named } from "../../ui/fields.tsx";
import type { Table } from "../table.ts";
import { champions } from "./choices.ts";

/** A unit of the game, or a new one from the library, joins the reserve. */
export function AddUnit({ table, close }: { table: Table; close(): void }) {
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

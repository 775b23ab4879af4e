import type { SideName } from "../../../api/types.ts";
import { FormButton } from "../../../ui/Dialog.tsx";
import { named } from "../../../ui/forms/fields.tsx";
import { NumberInput } from "../../../ui/forms/inputs.tsx";
import type { Table } from "../state/store.ts";

export function Allow({ table, side }: { table: Table; side: SideName }) {
  const { structures, traps } = table.view.rules.battle;
  const kinds = named({ ...structures, ...traps });
  // Only the figures that were typed, so that the others follow the game.
  const typed = table.session.kept<Record<string, number>>(`allowance ${table.id} ${side}`, {});
  const allowed = { ...table.battle.sides[side].preparation, ...typed.value };

  function allow() {
    const counts = kinds.filter(([kind]) => allowed[kind]).map(([kind]) => [kind, allowed[kind]]);
    const preparation = Object.fromEntries(counts);
    return table.send({ type: "arrange", side, preparation }, { spends: [typed] });
  }

  return (
    <FormButton label="Allow preparation" verb="Allow" onSubmit={allow}>
      <p>How many of each {table.sideName(side)} may put on the field before anyone deploys.</p>
      <div class="fields">
        {kinds.map(([kind, name]) => (
          <label key={kind}>
            {name}
            <NumberInput
              min={0}
              value={allowed[kind] || undefined}
              onChange={(count) => typed.value = { ...typed.value, [kind]: count ?? 0 }}
            />
          </label>
        ))}
      </div>
    </FormButton>
  );
}

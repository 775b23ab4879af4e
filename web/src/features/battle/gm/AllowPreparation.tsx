import type { SideName } from "../../../api/types.ts";
import { FormButton } from "../../../ui/Dialog.tsx";
import { named } from "../../../ui/forms/choices.ts";
import { NumberInput } from "../../../ui/forms/inputs.tsx";
import type { BattleStore } from "../state/store.ts";

export function AllowPreparation({ store, side }: { store: BattleStore; side: SideName }) {
  const { structures, traps } = store.view.rules.battle;
  const kinds = named({ ...structures, ...traps });
  // Store only the figures that were typed, so that the others follow live updates.
  const typed = store.session.stored<Record<string, number>>(`allowance ${store.id} ${side}`, {});
  const allowed = { ...store.battle.sides[side].preparation, ...typed.value };

  function allow() {
    const counts = kinds.filter(([kind]) => allowed[kind]).map(([kind]) => [kind, allowed[kind]]);
    const preparation = Object.fromEntries(counts);
    return store.send({ type: "arrange", side, preparation }, { resets: [typed] });
  }

  return (
    <FormButton label="Allow preparation" verb="Allow" onSubmit={allow}>
      <p>How many of each {store.sideName(side)} may put on the field before anyone deploys.</p>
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

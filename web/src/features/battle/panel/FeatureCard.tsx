import type { Schemas } from "../../../api/types.ts";
import { label } from "../../../graphics/board/geometry.ts";
import { Button } from "../../../ui/Button.tsx";
import { SetNumber } from "../../../ui/forms/fields.tsx";
import { counted, itemised, nonZero } from "../../../ui/words.ts";
import type { BattleStore } from "../state/store.ts";

export function describeDesign(
  { occupancy, protective, modifiers, speed, ram, tower }: Schemas["Design-Output"],
): string {
  const bonuses = nonZero(modifiers);
  return [
    speed
      ? `Its crew spends its action to drive it ${speed} squares`
      : occupancy
      ? `Holds ${counted(occupancy, "unit")}`
      : "Nothing enters it",
    protective && "Occupants can shoot, but are neither attacked nor engaged",
    Object.keys(bonuses).length > 0 && `Occupants have ${itemised(bonuses)}`,
    ram && `It rams at +${ram.attack}, for ${ram.damage}`,
    tower && "Friends can cross the walls next to it",
  ].filter(Boolean).join(". ") + ".";
}

export function FeatureCard({ store, id }: { store: BattleStore; id: string }) {
  const { battle, session } = store;
  const [structure, trap] = [battle.structures[id], battle.traps[id]];
  const { name, at } = structure ?? trap;
  const undo = store.options.value.all("unprepare").find(({ command }) => command.feature === id);
  const gmCanEdit = session.runsGame && !battle.result;
  return (
    <section class="slip" aria-label={name}>
      <h3>{name} at {label(at)}</h3>
      <p>
        {structure
          ? `${structure.hp} of ${structure.max_hp} HP. ${describeDesign(structure)}`
          : `A trap that the enemy cannot see. It stops the first to enter, for ${trap.damage} damage.`}
      </p>
      <div class="row">
        {undo && <Button onPress={() => store.send(undo.command)}>Take it back</Button>}
        {gmCanEdit && structure && (
          <SetNumber
            label="Its HP"
            value={structure.hp}
            max={structure.max_hp}
            onSet={(hp) => store.send({ type: "set_structure_hp", structure: id, hp })}
          />
        )}
        {gmCanEdit && !undo && (
          <Button onPress={() => store.send({ type: "remove_feature", feature: id })}>
            Remove
          </Button>
        )}
      </div>
    </section>
  );
}

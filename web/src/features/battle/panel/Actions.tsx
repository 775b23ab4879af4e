/** What the unit in hand can be told to do. Each button that cannot be pressed says why. */

import type { Ability } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { listed } from "../../../ui/words.ts";
import { focusBoard } from "../board/focus.ts";
import { COMPASS, FACINGS } from "../../../graphics/board/geometry.ts";
import type { Gait } from "../state/options.ts";
import type { Table } from "../state/store.ts";

interface Props {
  table: Table;
  unit: string;
}

export function Actions({ table, unit }: Props) {
  const fighter = table.battle.units[unit];
  const arriving = table.pending.arrivalOf(unit);
  if (fighter && table.battle.stage === "fighting") return <Manoeuvres table={table} unit={unit} />;
  if (!fighter && !arriving) return null;
  const withdraw = () =>
    arriving ? table.pending.holdBack(unit) : table.send({ type: "recall", unit });
  return (
    <div class="row spread">
      <Facings table={table} unit={unit} />
      <Button onPress={withdraw}>Back to reserve</Button>
    </div>
  );
}

function Facings({ table, unit }: Props) {
  const now = (table.battle.units[unit] ?? table.pending.arrivalOf(unit))
    ?.facing;
  return (
    <div class="facings" role="group" aria-label="Facing">
      {COMPASS.map((facing) => (
        <Button
          key={facing}
          label={`Face ${facing}`}
          pressed={facing === now}
          whyNot={facing !== now && table.menu.value.whyNot(unit, "face")}
          onPress={() => table.face(facing)}
        >
          {FACINGS[facing].arrow}
        </Button>
      ))}
    </div>
  );
}

function Manoeuvres({ table, unit }: Props) {
  const menu = table.menu.value;
  const why = (ability: Ability) => menu.whyNot(unit, ability);
  const strike = menu.threats(unit)[0] ?? menu.strikes(unit)[0];
  const suits = (ability: "attack" | "breach" | "brace" | "drive") => menu.suits(unit, ability);
  const [breach] = menu.strikes(unit).filter(({ verb }) => verb === "Breach");

  function gait(name: Gait) {
    const pressed = table.gait.value === name;
    const onPress = () => {
      table.session.gestures.add(() => {
        table.take(unit);
        table.gait.value = pressed ? "move" : name;
      });
      focusBoard();
    };
    return { pressed, onPress };
  }

  function single(type: "engage" | "rest" | "brace" | "take_back") {
    const [offer] = menu.all(type, unit);
    return { whyNot: why(type), onPress: () => offer && table.send(offer.command) };
  }

  const notMoved = menu.all("move", unit).some((it) => !it.command.forced) &&
    "A forced march is a second move: make the first one first. (Rule B9)";

  return (
    <>
      <div class="row spread">
        <Facings table={table} unit={unit} />
        <Button {...single("take_back")} hint="Undo its last step, until a die is rolled.">
          Take back
        </Button>
      </div>
      <div class="actions">
        <Button
          whyNot={!strike && (why("attack") ?? why("bombard"))}
          onPress={() => table.aim(strike?.at, strike)}
          hint="See the odds first."
        >
          {suits("attack") ? "Attack" : "Bombard"}
        </Button>
        {suits("breach") && (
          <Button
            whyNot={why("breach")}
            onPress={() => table.aim(breach?.at, breach)}
            hint="Attack the structure ahead."
          >
            Breach
          </Button>
        )}
        {suits("drive") && (
          <Button
            {...gait("drive")}
            whyNot={why("drive")}
            hint="Spend the action to move the equipment."
          >
            Drive
          </Button>
        )}
        {suits("brace") && (
          <Button {...single("brace")} hint="Spend the action to stand firm against a charge.">
            Brace
          </Button>
        )}
        <Button {...single("engage")} hint="Bind the enemy ahead, for free.">Engage</Button>
        <Button
          {...gait("disengage")}
          whyNot={why("disengage")}
          hint="Spend move and action to leave melee safely."
        >
          Disengage
        </Button>
        <Button
          {...gait("forced")}
          whyNot={why("move") ?? notMoved}
          hint="Spend the action to move again, and tire."
        >
          Force march
        </Button>
        <Button {...single("rest")} hint="Spend the action to shed fear and weariness.">
          Rest
        </Button>
        <Button
          pressed={table.pending.isRetreating(unit)}
          whyNot={why("retreat")}
          onPress={() => table.pending.toggleRetreat(unit)}
          hint="Leave the battle unharmed, when the turn ends."
        >
          Retreat
        </Button>
      </div>
      {table.gait.value === "disengage" && <FreeOf table={table} unit={unit} />}
    </>
  );
}

function FreeOf({ table, unit }: Props) {
  const ways = table.menu.value.all("disengage", unit).map(({ command }) => command.free_of!);
  const pairs = [...new Map(ways.map((pair) => [String(pair), pair])).values()];
  return pairs.length < 2 ? null : (
    <label class="inline">
      Get free of
      <select
        onChange={(event) => table.freeOf.value = pairs[event.currentTarget.selectedIndex]}
      >
        {pairs.map((pair) => (
          <option key={String(pair)}>{listed(pair.map((id) => table.view.units[id].name))}</option>
        ))}
      </select>
    </label>
  );
}

import type { BattleCommand } from "../api/types.ts";
import { titled } from "../words.ts";
import type { Field } from "./field.ts";
import { label } from "./geometry.ts";

/** Such as "Pikes: Move to C4", for the list of what is waiting or was refused. */
export function describe({ view }: Field, command: BattleCommand): string {
  const name = (id: string) => view.units[id]?.name ?? "a unit";
  const unit = "unit" in command && command.unit;
  const verb = command.type === "act"
    ? view.rules.battle.actions[command.action].name
    : titled(command.type).replace(" hp", " HP");
  return [
    unit && `${typeof unit === "string" ? name(unit) : unit.name}:`,
    verb,
    "target" in command && name(command.target),
    "to" in command && command.to && `to ${label(command.to)}`,
    "at" in command && command.at && `at ${label(command.at)}`,
    command.type === "face" && command.facing,
  ].filter(Boolean).join(" ");
}

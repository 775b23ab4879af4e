/** Looks things up in the options that the server offers. It knows no rule itself. */

import type {
  Ability,
  Battle,
  BattleCommand,
  Odds,
  Option,
  Options,
  Square,
} from "../api/types.ts";

type Command = Option["command"];
export type Offer<T extends Command["type"]> = Option & { command: Extract<Command, { type: T }> };
export type Walk = Offer<"move" | "disengage" | "drive" | "step">;

/** One way to attack what is on a square. */
export interface Strike {
  at: Square;
  verb: string;
  /** The unit may have to turn first. */
  commands: BattleCommand[];
  /** For each target: a unit's id, or none for a structure. */
  targets: { unit?: string; odds: Odds }[];
}

export class Menu {
  constructor(readonly seq = -1, readonly options?: Options) {}

  get squares(): Square[] {
    return this.options?.squares ?? [];
  }

  all<T extends Command["type"]>(type: T, unit?: string): Offer<T>[] {
    const { options = [], extras = [] } = this.options ?? {};
    return [...options, ...extras].filter((option): option is Offer<T> =>
      option.command.type === type &&
      (!unit || ("unit" in option.command && option.command.unit === unit))
    );
  }

  whyNot(unit: string, ability: Ability): string | undefined {
    const found = this.options?.unavailable.find((it) =>
      it.unit === unit && it.ability === ability
    );
    return found && `${found.detail} (Rule ${found.rule})`;
  }

  /** Whether the unit's type and qualities allow it at all. */
  suits(unit: string, ability: Ability & Command["type"]): boolean {
    return this.all(ability, unit).length > 0 || Boolean(this.whyNot(unit, ability));
  }

  strikes(unit: string, { units }: Battle): Strike[] {
    const onUnits = this.all("attack", unit).flatMap(({ command, odds, also }) => {
      const targets = [{ unit: command.target, odds: odds! }];
      if (command.also) targets.push({ unit: command.also, odds: also! });
      const verb = [command.charge ? "Charge" : "Attack", command.also && "both"].filter(Boolean)
        .join(" ");
      return targets.map(({ unit }) => ({
        at: units[unit]?.at,
        verb,
        commands: [command],
        targets,
      }));
    });
    const afterTurning = this.all("face", unit).flatMap(({ command, opens = {} }) =>
      Object.entries(opens).map(([target, odds]): Strike => ({
        at: units[target]?.at,
        verb: `Turn ${command.facing} and attack`,
        commands: [command, { type: "attack", unit, target }],
        targets: [{ unit: target, odds }],
      }))
    );
    const onSquares = [...this.all("bombard", unit), ...this.all("breach", unit)].map((
      { command, odds },
    ) => ({
      at: command.at,
      verb: command.type === "breach" ? "Breach" : "Bombard",
      commands: [command],
      targets: [{
        unit: odds!.structure ? undefined : standingOn(units, command.at)[0],
        odds: odds!,
      }],
    }));
    // The options may be a moment behind the view.
    return [...onUnits, ...afterTurning, ...onSquares].filter(({ at }) => at);
  }
}

export function standingOn(units: Battle["units"], [x, y]: Square): string[] {
  return Object.keys(units).filter((id) => units[id].at[0] === x && units[id].at[1] === y);
}

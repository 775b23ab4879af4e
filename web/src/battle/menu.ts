/** Looks things up in the options that the server offers. It knows no rule itself. */

import type { Ability, Facing, Odds, Option, Options, Square } from "../api/types.ts";

type Command = Option["command"];
export type Offer<T extends Command["type"]> = Option & { command: Extract<Command, { type: T }> };
export type Walk = Offer<"move" | "disengage">;

export interface Strike {
  target: string;
  odds: Odds;
  /** The unit must turn this way first. */
  facing?: Facing;
}

export class Menu {
  constructor(readonly options?: Options) {}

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

  strikes(unit: string): Strike[] {
    const ahead = this.all("attack", unit).map(({ command, odds }) => ({
      target: command.target,
      odds: odds!,
    }));
    const afterTurning = this.all("face", unit).flatMap(({ command, opens = {} }) =>
      Object.entries(opens).map(([target, odds]) => ({ target, odds, facing: command.facing }))
    );
    return [...ahead, ...afterTurning];
  }
}

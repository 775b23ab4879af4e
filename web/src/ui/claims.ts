/** Lets a form that is being submitted show a refusal beside its fields, in place of a notice. */

import type { Schemas } from "../api/types.ts";

/** Says whether it has shown the problem. */
type Claimant = (problem: Schemas["Problem"]) => boolean;

export const claimants = new Set<Claimant>();

export function isClaimed(problem: Schemas["Problem"]): boolean {
  return [...claimants].some((claim) => claim(problem));
}

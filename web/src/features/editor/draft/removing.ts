/** Removes a record from a draft, and describes what else that changes. */

import { filterRecords } from "../../../api/records.ts";
import type { Kind, Scenario } from "../../../api/types.ts";
import { SIDES } from "../../../graphics/board/geometry.ts";
import { notify } from "../../../ui/Toast.tsx";
import { counted, listed } from "../../../ui/words.ts";
import { repaired } from "./changes.ts";
import type { Draft } from "./draft.ts";

const NAMES_SHOWN = 6;

export function removed(doc: Scenario, what: Kind, id: string): Scenario {
  const table = `${what}s` as const;
  const stays = (member: { faction: string }) => what !== "faction" || member.faction !== id;
  const rest: Scenario = {
    ...doc,
    units: filterRecords(doc.units, stays),
    champions: filterRecords(doc.champions, stays),
    [table]: filterRecords<unknown>(doc[table], (_, other) => other !== id),
  };
  // Remove actions whose champions are all gone, as an empty list would allow everyone.
  const isGone = (champion: string) => champion in doc.champions && !(champion in rest.champions);
  const actions = filterRecords(
    doc.rules.battle.actions,
    ({ champions }) => !champions?.length || !champions.every(isGone),
  );
  const rules = { ...doc.rules, battle: { ...doc.rules.battle, actions } };
  return repaired({ ...rest, rules, complete_rules: true });
}

/** What else removing a record would change, in sentences. Empty if nothing would. */
export function consequences(doc: Scenario, what: Kind, id: string): string {
  const after = removed(doc, what, id);
  function names<T extends { name?: string; title?: string }>(
    tableOf: (version: Scenario) => Record<string, T>,
    isAffected: (was: T, now?: T) => unknown,
  ) {
    return Object.entries(tableOf(doc))
      .filter(([key, was]) =>
        was !== doc[`${what}s`][id] as unknown && isAffected(was, tableOf(after)[key])
      )
      .map(([, { name, title }]) => name || title || "one with no name");
  }
  const goes = (_: unknown, now: unknown) => !now;
  const affected = {
    "Units that go too": names(({ units }) => units, goes),
    "Champions who go too": names(({ champions }) => champions, goes),
    "Notes that go too": names(({ notes }) => notes, goes),
    "Character actions that go too, as nobody else has them": names(
      ({ rules }) => rules.battle.actions,
      goes,
    ),
    "Left with no champion": names(
      ({ units }) => units,
      (was, now) => now && was.champion && !now.champion,
    ),
    "Taken off the map": names(
      ({ units }) => units,
      (was, now) => now && was.campaign?.province && !now.campaign?.province,
    ),
    "Left with no unit to ride with": names(
      ({ champions }) => champions,
      (was, now) => now && was.commander?.unit && !now.commander?.unit,
    ),
    "Provinces that it no longer owns or has as core": names(
      ({ provinces }) => provinces,
      (was, now) => now && (was.owner !== now.owner || was.core !== now.core),
    ),
    "Battles that it leaves": names(
      ({ battles }) => battles,
      (was, now) => SIDES.some((side) => was[side].factions.length > now![side].factions.length),
    ),
  };
  return Object.entries(affected).filter(([, found]) => found.length)
    .map(([heading, found]) => `${heading}: ${some(found)}.`).join(" ");
}

function some(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return listed(more > 0 ? [...names.slice(0, NAMES_SHOWN), counted(more, "other")] : names);
}

/** Removes a record without asking, and then says what else changed. */
export function removeAtOnce(draft: Draft, what: Kind, id: string) {
  const said = consequences(draft.doc, what, id);
  draft.set(removed(draft.doc, what, id));
  if (said) notify(`${said} Undo brings it all back.`, true);
}

/** Changes to a draft that reach further than one record. */

import type { Kind, Province, Scenario, Schemas } from "../api/types.ts";
import { SIDES } from "../battle/geometry.ts";

export type BorderKind = "open" | "closed" | "bridged" | "none";
export type Plan = Scenario["battles"][string];

export function mapped<T>(table: Record<string, T>, change: (record: T, id: string) => T) {
  return Object.fromEntries(Object.entries(table).map(([id, record]) => [id, change(record, id)]));
}

export function kept<T>(table: Record<string, T>, keep: (record: T, id: string) => unknown) {
  return Object.fromEntries(Object.entries(table).filter(([id, record]) => keep(record, id)));
}

export function withBorder(
  provinces: Scenario["provinces"],
  one: string,
  other: string,
  kind: BorderKind,
) {
  const side = (id: string, across: string): Province => {
    const list = (
      ids: string[],
      holds: boolean,
    ) => [...ids.filter((it) => it !== across), ...holds ? [across] : []];
    const { neighbors, closed, bridged } = provinces[id];
    return {
      ...provinces[id],
      neighbors: list(neighbors, kind !== "none"),
      closed: list(closed, kind === "closed"),
      bridged: list(bridged, kind === "bridged"),
    };
  };
  return { ...provinces, [one]: side(one, other), [other]: side(other, one) };
}

/** With one more, of open ground. */
export function withProvince(
  provinces: Scenario["provinces"],
  id: string,
  place: Pick<Province, "at" | "shape">,
  neighbors: string[],
) {
  const province: Province = {
    ...place,
    name: `Province ${Object.keys(provinces).length + 1}`,
    terrain: "open",
    ruins: false,
    cost: 1,
    impassable: false,
    blockaded: false,
    neighbors: [],
    closed: [],
    bridged: [],
    islands: [],
  };
  return neighbors.reduce((all, other) => withBorder(all, id, other, "open"), {
    ...provinces,
    [id]: province,
  });
}

/** With no reference left to anything that is gone. */
export function mended(doc: Scenario): Scenario {
  const among = (table: object, id?: string) => id && id in table ? id : undefined;
  const { factions } = doc;
  const provinces = mapped(doc.provinces, (it) => {
    const there = (ids: string[]) => ids.filter((id) => id in doc.provinces);
    const borders = {
      neighbors: there(it.neighbors),
      closed: there(it.closed),
      bridged: there(it.bridged),
    };
    return { ...it, ...borders, owner: among(factions, it.owner), core: among(factions, it.core) };
  });
  const living = kept(doc.champions, (it) => it.faction in factions);
  const units = mapped(kept(doc.units, (it) => it.faction in factions), (it) => ({
    ...it,
    champion: living[it.champion ?? ""]?.faction === it.faction ? it.champion : undefined,
    campaign: it.campaign && { ...it.campaign, province: among(provinces, it.campaign.province) },
  }));
  const champions = mapped(living, ({ commander, ...it }) => {
    const mount = units[commander?.unit ?? ""];
    const rides = mount?.faction === it.faction && mount.campaign?.province;
    return {
      ...it,
      commander: commander && { ...commander, unit: rides ? commander.unit : undefined },
    };
  });
  const battles = mapped(doc.battles, (plan) => ({
    ...plan,
    placed: plan.placed && kept(plan.placed, (_, id) => id in units),
    ...Object.fromEntries(SIDES.map((side) => [side, {
      ...plan[side],
      factions: plan[side].factions.filter((id) => id in factions),
      units: plan[side].units?.filter((id) => id in units),
    }])),
  }));
  const subjects = { faction: factions, unit: units, province: provinces };
  const notes = kept(doc.notes, (it) => it.subject in subjects[it.about]);
  const relations = doc.relations.filter((it) => it.factions.every((id) => id in factions));
  return { ...doc, provinces, units, champions, battles, notes, relations };
}

export function removed(doc: Scenario, what: Kind, id: string): Scenario {
  const table = `${what}s` as const;
  return mended({ ...doc, [table]: kept<unknown>(doc[table], (_, other) => other !== id) });
}

/** A field of open ground, for the first two factions. */
export function newBattle(doc: Scenario, board: Schemas["BareBoard"]): Plan {
  const side = (n: number) => ({
    factions: Object.keys(doc.factions).slice(n, n + 1),
    zones: [],
    area: [],
    waive_distance: false,
    preparation: {},
  });
  const terrain = Array(board.height).fill(".".repeat(board.width));
  return {
    ...board,
    terrain,
    features: [],
    initiator: side(0),
    defender: side(1),
    initiator_by_initiative: false,
  };
}

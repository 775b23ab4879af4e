/** Drawings of structures and traps, for a battle and for the plan of one in a scenario. */

import type { VNode } from "preact";
import type { Scenario, Schemas } from "../../api/types.ts";
import { tint } from "../../ui/colours.ts";
import { SCENERY } from "../scenery.tsx";
import { translate } from "./geometry.ts";

type Design = Schemas["Design-Output"];

const WALL = (
  <>
    <path class="stone" d="M-50-50H50V50H-50z" />
    <path
      class="joint"
      d="M-50-25H50M-50 0H50M-50 25H50M-17-50v25m34 0V0m-34 0v25m34 0v25M-42-25V0m84-50v25m0 25v25m-84 0v25"
    />
  </>
);

const wheels = "M-44-36h18v10h-18zM26-36h18v10H26zM-44 26h18v10h-18zM26 26h18v10H26z";

const ART: Record<string, VNode> = {
  wall: WALL,
  gate: (
    <>
      {WALL}
      <path class="plank" d="M-32 50V-6Q0-56 32-6v56z" />
      <path class="joint" d="M0-31v81M-16-24v74M16-24v74" />
      <path class="rail" d="M-32 4h64M-32 30h64" />
    </>
  ),
  tower: (
    <>
      {WALL}
      <circle class="wall" r={46} />
      <circle class="merlons" r={41} />
    </>
  ),
  keep: (
    <>
      <path class="wall" d="M-46-46h92v92h-92z" />
      <path class="merlons" d="M-41-41h82v82h-82z" />
    </>
  ),
  house: (
    <>
      <path class="stone" d="M-46-46h92v92h-92z" />
      <path class="joint" d="M-46-46-20-20h40L46-46M-46 46-20 20h40l26 26M-20-20v40M20-20v40" />
      <g transform="scale(.8)">{SCENERY.house}</g>
    </>
  ),
  barricade: <path class="stakes" d="M-42-30-8 30M-8-30-42 30M8-30l34 60M42-30 8 30M-48 0h96" />,
  earthwork: <circle class="bank" r={41} />,
  ram: (
    <>
      <path class="timber" d={wheels} />
      <path class="plank" d="M-40-28h80v56h-80z" />
      <path class="stakes" d="M-46 0h88" />
      <path class="stone" d="M36-11h13v22H36z" />
    </>
  ),
  siege_tower: (
    <>
      <path class="plank" d="M-44-44h88v88h-88z" />
      <path class="rail" d="M-44-44h88v88h-88zl88 88m0-88-88 88" />
    </>
  ),
};

/** A structure's drawing. A custom kind borrows that of the most similar standard kind. */
export function artOf(kind: string, { ram, tower, speed, occupancy, protective }: Design): VNode {
  if (Object.hasOwn(ART, kind)) return ART[kind];
  if (speed) return ram || !tower ? ART.ram : ART.siege_tower;
  return !occupancy ? ART.wall : protective ? ART.house : ART.earthwork;
}

export function TrapArt() {
  return (
    <g class="trap">
      <circle r={34} />
      <path d="m-22 14 7-28 7 28 8-34 8 34 7-28 7 28z" />
    </g>
  );
}

export function PlannedFeatures(
  { scenario, plan }: { scenario: Scenario; plan: Scenario["battles"][string] },
) {
  const { structures } = scenario.rules.battle;
  return (
    <g class="features">
      {plan.features.map(({ kind, at, side = "defender" }) => (
        <g
          key={String(at)}
          transform={translate(at)}
          style={tint(scenario.factions, plan[side]?.factions?.[0])}
        >
          {structures[kind] ? artOf(kind, structures[kind]) : <TrapArt />}
        </g>
      ))}
    </g>
  );
}

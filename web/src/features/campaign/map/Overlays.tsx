/** What lies over the land: fog, the provinces in reach, arrows, supply lines and counters. */

import { useMemo } from "preact/hooks";
import { Counter } from "../../../graphics/Counter.tsx";
import type { Point } from "../../../ui/pan-zoom/PanZoom.tsx";
import { standing } from "../../../session/log/undone.ts";
import type { Council } from "../state/store.ts";
import { attacks, states } from "../glossary.ts";

const TO_A_ROW = 3;
const APART = 54;
/** Lines run through a province this far under its name. */
const LOW = 28;

interface Props {
  council: Council;
}

export function Fog({ council: { chart, campaign: { in_sight } } }: Props) {
  return useMemo(() => {
    const unseen = Object.keys(chart.provinces).filter((id) => in_sight && !in_sight[id]);
    return (
      <g class="fog">
        <pattern
          id="fog"
          width={14}
          height={14}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={14} height={14} />
          <rect width={4} height={14} />
        </pattern>
        <path fill="url(#fog)" d={unseen.map((id) => chart.outline(id)).join("")} />
      </g>
    );
  }, [chart, in_sight]);
}

export function Highlights({ council }: Props) {
  const { chart, options, view } = council;
  const picked = council.province.value;
  return (
    <>
      {options?.moves.filter(({ to }) => view.provinces[to]).map(({ to, order }) => (
        <g key={to} class={attacks(order) ? "reach hostile" : "reach"}>
          <path d={chart.outline(to)} />
          <circle transform={`translate(${chart.at(to)})`} cy={LOW} r={11} />
        </g>
      ))}
      {picked && view.provinces[picked] && <path class="picked" d={chart.outline(picked)} />}
    </>
  );
}

export function Cursor({ council: { chart, cursor: { value: id = "" } } }: Props) {
  return chart.provinces[id] ? <path class="cursor" d={chart.outline(id)} /> : null;
}

function through({ chart }: Council, provinces: string[]): Point[] {
  return provinces.filter((id) => chart.provinces[id]).map((id) => {
    const [x, y] = chart.at(id);
    return [x, y + LOW];
  });
}

/** It stops short of the counters at its end, and `bow` keeps it apart from others on its way. */
function Arrow({ points, kind, style, bow = 0 }: {
  points: Point[];
  kind: string;
  style?: Record<string, string>;
  bow?: number;
}) {
  if (points.length < 2) return null;
  const [[x0, y0], [x1, y1]] = points.slice(-2);
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const bend: Point = [(x0 + x1) / 2 - dy * (18 + bow), (y0 + y1) / 2 + dx * (18 + bow)];
  const tip: Point = [x1 - dx * 46 - dy * bow / 2, y1 - dy * 46 + dx * bow / 2];
  const degrees = Math.atan2(tip[1] - bend[1], tip[0] - bend[0]) * 180 / Math.PI;
  const line = `M${points.slice(0, -1).join("L")}Q${bend} ${tip}`;
  return (
    <g class={`arrow ${kind}`} style={style}>
      <path class="casing" d={line} />
      <path class="shaft" d={line} />
      <path class="head" d="M-6-13 18 0-6 13z" transform={`translate(${tip}) rotate(${degrees})`} />
    </g>
  );
}

/** Orders until the units are seen to have moved, and after that the ways that they went. */
export function Arrows({ council }: Props) {
  const { campaign, session, view } = council;
  const moved = campaign.phase === "narration" ||
    (session.seesAll && campaign.phase !== "planning");
  if (moved) {
    const marches = standing(session.events.value).filter((it) =>
      it.type === "marched" && it.cycle === campaign.cycle
    );
    return marches.map((it) =>
      it.type === "marched" && view.units[it.unit] && (
        <Arrow
          key={it.unit}
          points={through(council, it.path)}
          kind="past"
          style={council.tint(view.units[it.unit].faction)}
        />
      )
    );
  }
  const spots = counterSpots(council);
  const orders = Object.values(campaign.plans).flatMap((plans) => Object.entries(plans.orders));
  return orders.filter(([id]) => spots.has(id)).map(([id, { move, onward, actions }], n) => {
    const way = [spots.get(id)!, ...through(council, move)];
    const watched = actions.flatMap((it) => "province" in it && it.province ? [it.province] : []);
    return (
      <g key={id} style={council.tint(view.units[id].faction)} data-order={id}>
        <Arrow points={[way.at(-1)!, ...through(council, onward)]} kind="onward" />
        <Arrow points={way} kind={attacks({ actions }) ? "attack" : "move"} bow={(n % 3) * 12} />
        {watched.map((it) => (
          <Arrow key={it} points={[way.at(-1)!, ...through(council, [it])]} kind="watch" />
        ))}
      </g>
    );
  });
}

export function SupplyLines({ council }: Props) {
  if (!council.showsSupply.value) return null;
  const picked = council.supply.value[council.unit.value ?? ""];
  const lines = picked ? [picked] : Object.values(council.supply.value);
  return (
    <g class="supply">
      {lines.map(({ route, supplied }, n) => (
        <g key={n} class={supplied ? undefined : "cut"}>
          <polyline class="casing" points={through(council, route).join(" ")} />
          <polyline points={through(council, route).join(" ")} />
        </g>
      ))}
      {lines.flatMap(({ cut }) => through(council, cut ? [cut.province] : [])).map(([x, y], n) => (
        <g key={n} class="break" transform={`translate(${x - 62} ${y - 56})`}>
          <circle r={19} />
          <path d="M-8-8 8 8M8-8-8 8" />
        </g>
      ))}
    </g>
  );
}

function counterSpots(council: Council): Map<string, Point> {
  const { view, campaign, chart } = council;
  const ids = [...Object.keys(view.units), ...Object.keys(campaign.sightings)];
  const placed = ids.filter((id) => chart.provinces[council.whereIs(id) ?? ""]);
  const spots = new Map<string, Point>();
  for (const [province, stack] of Map.groupBy(placed, (id) => council.whereIs(id)!)) {
    const [x, y] = chart.at(province);
    const across = Math.max(TO_A_ROW, Math.ceil(Math.sqrt(stack.length * 1.5)));
    const apart = APART * TO_A_ROW / across;
    stack.forEach((id, n) => {
      const [row, column] = [Math.floor(n / across), n % across];
      const inRow = Math.min(across, stack.length - row * across);
      spots.set(id, [x + (column - (inRow - 1) / 2) * apart, y + LOW + row * apart]);
    });
  }
  return spots;
}

export function Counters({ council }: Props) {
  const { view, campaign, session, chart } = council;
  const mounts = new Set(Object.values(view.champions).map((it) => it.commander?.unit));
  const own = session.seat.faction;
  const fights = Object.keys({ ...campaign.clashes, ...campaign.encounters });
  return (
    <>
      {fights.filter((id) => chart.provinces[id]).map((id) => (
        <g key={id} class="clash" transform={`translate(${chart.at(id)}) translate(66 -36)`}>
          <circle r={17} />
          <path d="M-9-9 9 9M9-9-9 9M-9 3l6 6M9 3 3 9" />
        </g>
      ))}
      {[...counterSpots(council)].map(([id, spot]) => {
        const [unit, order] = [council.heardOf(id)!, council.isPlanning && council.orderOf(id)];
        const badges = [
          ...order
            ? [order.problem ? { sign: "?", tone: "bad" } : { sign: "✓", tone: "good" }]
            : [],
          ...mounts.has(id) ? [{ sign: "★", tone: "tired" }] : [],
          ...states(council.formation(id)),
        ];
        return (
          <g
            key={id}
            class={`piece ${council.unit.value === id ? "selected" : ""} ${
              unit.cycle ? "sighting" : ""
            }`}
            transform={`translate(${spot}) scale(.66)`}
            style={council.tint(unit.faction)}
            data-unit={id}
            data-province={council.whereIs(id)}
          >
            <title>{unit.name}</title>
            <rect class="halo" x={-45} y={-45} width={90} height={90} rx={14} />
            <Counter
              unit={unit}
              round={!!own && council.relation(own, unit.faction) !== "allied"}
              badges={badges}
            />
            {unit.cycle && <text class="name" y={54}>cycle {unit.cycle}</text>}
          </g>
        );
      })}
    </>
  );
}

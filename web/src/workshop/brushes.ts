/** What the battle editor's tools do to a plan. */

import type { SideName, Square } from "../api/types.ts";
import { same } from "../battle/geometry.ts";
import { kept, type Plan } from "./changes.ts";

export interface Brush {
  tool: "pan" | "terrain" | "feature" | "zones" | "area" | "erase";
  symbol: string;
  kind: string;
  side: SideName;
}

export function rowsOf({ terrain, width, height }: Plan): string[] {
  return terrain ?? Array(height).fill(".".repeat(width));
}

export function resized(plan: Plan, width: number, height: number): Plan {
  const inside = ([x, y]: Square) => x < width && y < height;
  const side = (name: SideName) => ({
    ...plan[name],
    zones: plan[name].zones.filter(inside),
    area: plan[name].area.filter(inside),
  });
  const terrain = Array.from(
    { length: height },
    (_, y) => (rowsOf(plan)[y] ?? "").slice(0, width).padEnd(width, "."),
  );
  const features = plan.features.filter(({ at }) => inside(at));
  const placed = plan.placed && kept(plan.placed, ({ at }) => inside(at));
  return {
    ...plan,
    width,
    height,
    terrain,
    features,
    placed,
    initiator: side("initiator"),
    defender: side("defender"),
  };
}

export function painted(plan: Plan, at: Square, { tool, symbol, kind, side }: Brush): Plan {
  const [x, y] = at;
  const elsewhere = (squares: Square[]) => squares.filter((it) => !same(it, at));
  const features = plan.features.filter((it) => !same(it.at, at));
  const unzoned = (name: SideName) => ({ ...plan[name], zones: elsewhere(plan[name].zones) });
  const cleared = {
    ...plan,
    features,
    initiator: unzoned("initiator"),
    defender: unzoned("defender"),
  };
  const rows = rowsOf(plan);
  if (tool === "terrain") {
    return { ...plan, terrain: rows.with(y, rows[y].slice(0, x) + symbol + rows[y].slice(x + 1)) };
  }
  if (tool === "feature") return { ...cleared, features: [...features, { kind, at, side }] };
  if (tool === "zones") {
    return { ...cleared, [side]: { ...plan[side], zones: [...cleared[side].zones, at] } };
  }
  if (tool === "area") {
    return { ...plan, [side]: { ...plan[side], area: [...elsewhere(plan[side].area), at] } };
  }
  const freed = (name: SideName) => ({ ...cleared[name], area: elsewhere(plan[name].area) });
  return { ...cleared, initiator: freed("initiator"), defender: freed("defender") };
}

import { useMemo } from "preact/hooks";
import type { Battle, Square } from "../api/types.ts";
import { usePicture } from "../game/pictures.ts";
import { PanZoom, type Point } from "../ui/PanZoom.tsx";
import { titled } from "../words.ts";
import { Features } from "./Features.tsx";
import { Flourishes } from "./Flourishes.tsx";
import {
  centre,
  column,
  COMPASS,
  FACINGS,
  includes,
  label,
  same,
  SIDES,
  SIZE,
} from "./geometry.ts";
import { describeGround } from "./glossary.ts";
import { Ground, Zone } from "./Ground.tsx";
import { Aim, Cursor, Reach } from "./Marks.tsx";
import { Pieces } from "./Pieces.tsx";
import type { Table } from "./table.ts";

export const RIM = 38;
const KEYS =
  "The board. Arrow keys move the cursor, Enter picks the square, N takes the next unit, " +
  "Shift with an arrow turns it, and Escape lets go.";

export function Board({ table }: { table: Table }) {
  const { board, sides } = table.battle;
  const picture = usePicture(table.session, board.picture);
  const followed = table.followed.value;

  function squareAt([x, y]: Point): Square | undefined {
    const [column, row] = [Math.floor(x / SIZE), Math.floor(y / SIZE)];
    return board.terrain[row]?.[column] ? [column, row] : undefined;
  }

  function point(square?: Square) {
    if (!same(square, table.cursor.value)) table.cursor.value = square;
    return square;
  }

  function pick(at: Point) {
    const square = point(squareAt(at));
    if (square) table.pick(square);
    else table.select();
  }

  function press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const facing = COMPASS.find((it) => FACINGS[it].key === event.key);
    const here = table.cursor.value ?? table.battle.units[table.unit ?? ""]?.at ??
      table.placements[0] ?? [0, 0];
    if (facing && event.shiftKey) table.face(facing);
    else if (facing) {
      const [dx, dy] = FACINGS[facing].step;
      table.followed.value = point(squareAt(centre([here[0] + dx, here[1] + dy])) ?? here);
    } else if (event.key === "Enter" || event.key === " ") table.pick(here);
    else if (event.key.toLowerCase() === "n") table.selectNext();
    else if (event.key === "Escape") table.select(table.aimed.value && table.unit);
    else return;
    event.preventDefault();
  }

  return (
    <div class="board">
      <PanZoom
        bounds={[-RIM, -RIM, board.width * SIZE + 2 * RIM, board.height * SIZE + 2 * RIM]}
        label={KEYS}
        grain={SIZE}
        follow={followed && centre(followed)}
        onPick={pick}
        onHover={(at) => point(at && squareAt(at))}
        onKeyDown={press}
        over={
          <>
            <Aim table={table} />
            <Cursor table={table} />
            <Flourishes table={table} />
          </>
        }
      >
        <Rim board={board} />
        <Ground board={board} kinds={table.view.rules.battle.terrain} picture={picture} />
        {SIDES.map((side) => (
          <Zone key={side} squares={sides[side].zones} style={table.sideTint(side)} />
        ))}
        <Features table={table} />
        <Reach table={table} />
        <Pieces table={table} />
      </PanZoom>
      <Caption table={table} />
    </div>
  );
}

export function Rim({ board: { width, height } }: { board: Battle["board"] }) {
  return useMemo(() => (
    <g class="rim" aria-hidden="true">
      <rect
        x={-RIM}
        y={-RIM}
        width={width * SIZE + 2 * RIM}
        height={height * SIZE + 2 * RIM}
        rx={10}
      />
      {Array.from({ length: width }, (_, x) =>
        [-11, height * SIZE + 27].map((y) => (
          <text key={y} x={(x + 0.5) * SIZE} y={y}>{column(x)}</text>
        )))}
      {Array.from({ length: height }, (_, y) =>
        [-RIM / 2, width * SIZE + RIM / 2].map((x) => (
          <text key={x} x={x} y={(y + 0.5) * SIZE + 8}>{y + 1}</text>
        )))}
    </g>
  ), [width, height]);
}

/** Says what is under the cursor, to the eye and to a screen reader. */
function Caption({ table }: { table: Table }) {
  const square = table.cursor.value;
  return <p class="caption" aria-live="polite">{square && describe(table, square)}</p>;
}

function describe(table: Table, square: Square): string {
  const { battle, view } = table;
  const ground = view.rules.battle.terrain[battle.board.terrain[square[1]][square[0]]];
  const zone = SIDES.find((side) => includes(battle.sides[side].zones, square));
  const who = table.occupants(square).map((id) => {
    const [unit, fighter] = [view.units[id], battle.units[id]];
    return [
      `${unit.name} (${view.factions[unit.faction].name})`,
      `${unit.hp} of ${unit.max_hp} HP`,
      `facing ${fighter.facing}`,
      ...fighter.conditions.map(titled),
    ].join(", ");
  });
  const feature = table.featureAt(square) ?? "";
  const structure = battle.structures[feature];
  const plan = table.planAt(square);
  return [
    label(square),
    ...who,
    structure
      ? `${structure.name}, ${structure.hp} of ${structure.max_hp} HP`
      : battle.traps[feature]?.name,
    titled(describeGround(ground)),
    zone && `Zone of ${table.sideName(zone)}`,
    plan && ("walk" in plan ? `In reach, for ${plan.walk.cost} movement` : "Can be attacked"),
  ].filter(Boolean).join(" · ");
}

import { useEffect } from "preact/hooks";
import type { Square } from "../../../api/types.ts";
import { usePicture } from "../../../session/pictures.ts";
import { PanZoom, type Point } from "../../../ui/pan-zoom/PanZoom.tsx";
import { Caption } from "./Caption.tsx";
import { Features } from "./Features.tsx";
import { Flourishes, News } from "./Animations.tsx";
import { focusBoard } from "./focus.ts";
import { centre, COMPASS, FACINGS, same, SIDES, SIZE } from "../../../graphics/board/geometry.ts";
import { Ground, Rim, withRim, Zone } from "../../../graphics/board/Ground.tsx";
import { Aim, Cursor, Reach } from "./Marks.tsx";
import { Pieces } from "./Pieces.tsx";
import type { Table } from "../state/store.ts";

const KEYS =
  "The board. Arrow keys move the cursor, Enter picks the square, N takes the next unit, " +
  "Shift with an arrow turns it, and Escape lets go.";

export function Board({ table }: { table: Table }) {
  const { board, sides } = table.battle;
  const picture = usePicture(table.session, board.picture);
  const [followed, brush] = [table.followed.value, table.brush.value];

  // Not at the press, when a dialog may still be in the way.
  useEffect(() => {
    if (!brush) return;
    const lit = brush.squares?.() ?? [];
    if (lit.length) table.followed.value = point(lit[lit.length >> 1]);
    focusBoard();
  }, [brush]);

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
    else if (!brush) table.select();
  }

  function press(event: KeyboardEvent) {
    const facing = COMPASS.find((it) => FACINGS[it].key === event.key);
    // A held Enter would aim and then commit.
    if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !facing)) return;
    const here = table.cursor.value ?? followed ?? [0, 0];
    if (facing && event.shiftKey) table.face(facing);
    else if (facing) {
      const [dx, dy] = FACINGS[facing].step;
      table.followed.value = point(squareAt(centre([here[0] + dx, here[1] + dy])) ?? here);
    } else if (event.key === "Enter" || event.key === " ") table.pick(point(here)!, "key");
    else if (event.key.toLowerCase() === "n") table.takeNext();
    else if (event.key === "Escape") table.select(table.aimed.value && table.unit);
    else return;
    event.preventDefault();
  }

  return (
    <div class="board">
      <PanZoom
        bounds={withRim(board)}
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
      <News table={table} />
      <Caption table={table} />
    </div>
  );
}

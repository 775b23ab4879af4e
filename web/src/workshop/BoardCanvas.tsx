/** A battle's plan, drawn as its board, to be painted on. */

import { useSignal } from "@preact/signals";
import type { SideName, Square } from "../api/types.ts";
import { artOf, TrapArt } from "../battle/Features.tsx";
import {
  centre,
  COMPASS,
  FACINGS,
  includes,
  label,
  outline,
  same,
  SIDES,
  SIZE,
  tiles,
  translate,
} from "../battle/geometry.ts";
import { describeGround } from "../battle/glossary.ts";
import { Ground, Rim, withRim, Zone } from "../battle/Ground.tsx";
import { tint } from "../game/colours.ts";
import { PanZoom, type Point } from "../ui/PanZoom.tsx";
import { titled } from "../words.ts";
import { rowsOf } from "./brushes.ts";
import type { Plan } from "./changes.ts";
import type { Draft } from "./draft.ts";

export function BoardCanvas(
  { draft, plan, onPaint }: { draft: Draft; plan: Plan; onPaint?(at: Square, run?: unknown): void },
) {
  const { factions, rules: { battle: rules } } = draft.doc;
  const cursor = useSignal<Square | undefined>(undefined);
  const followed = useSignal<Square | undefined>(undefined);
  const board = { width: plan.width, height: plan.height, terrain: rowsOf(plan) };
  const colour = (side: SideName) => tint(factions, plan[side].factions[0]);
  const onBoard = (square: Square) => board.terrain[square[1]]?.[square[0]] ? square : undefined;
  const squareAt = ([x, y]: Point) => onBoard([Math.floor(x / SIZE), Math.floor(y / SIZE)]);

  function press(event: KeyboardEvent) {
    const facing = COMPASS.find((it) => FACINGS[it].key === event.key);
    const [x, y] = cursor.value ?? [0, 0];
    if (facing) {
      cursor.value =
        followed.value =
          onBoard([x + FACINGS[facing].step[0], y + FACINGS[facing].step[1]]) ?? [x, y];
    } else if (event.key === "Enter" || event.key === " ") onPaint?.([x, y]);
    else return;
    event.preventDefault();
  }

  const here = cursor.value && onBoard(cursor.value);
  return (
    <div class="board">
      <PanZoom
        bounds={withRim(plan)}
        label="The board. Arrow keys move the cursor, and Enter uses the tool."
        grain={SIZE}
        follow={followed.value && centre(followed.value)}
        onPick={() => {}}
        onStroke={onPaint && ((at, _, stroke) => squareAt(at) && onPaint(squareAt(at)!, stroke))}
        onHover={(at) => cursor.value = at && squareAt(at)}
        onKeyDown={press}
      >
        <Rim board={board} />
        <Ground board={board} kinds={rules.terrain} picture={draft.pictureUrl(plan.picture)} />
        {SIDES.map((side) => (
          <g key={side} style={colour(side)}>
            <Zone squares={plan[side].zones} style={colour(side)} />
            <path class="area" d={outline(plan[side].area)} />
          </g>
        ))}
        <g class="features">
          {plan.features.map(({ kind, at, side = "defender" }) => (
            <g key={String(at)} transform={translate(at)} style={colour(side)}>
              {rules.structures[kind] ? artOf(kind, rules.structures[kind]) : <TrapArt />}
            </g>
          ))}
        </g>
        {here && <path class="cursor" d={tiles([here], 2)} />}
      </PanZoom>
      <p class="caption" aria-live="polite">
        {here && [
          label(here),
          titled(describeGround(rules.terrain[board.terrain[here[1]][here[0]]])),
          ...plan.features.filter(({ at }) => same(at, here)).map(({ kind }) => titled(kind)),
          ...SIDES.filter((side) => includes(plan[side].zones, here)).map((side) =>
            `Zone of the ${side}`
          ),
        ].join(" · ")}
      </p>
    </div>
  );
}

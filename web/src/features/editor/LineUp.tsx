/** Buttons that move and resize a background picture to fit the map or board. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { COMPASS, FACINGS } from "../../graphics/board/geometry.ts";
import { Button } from "../../ui/Button.tsx";
import { Check } from "../../ui/forms/fields.tsx";

const FINE_STEP = 0.1;

export function Arrows({ what, onMove, whyNot }: {
  what: string;
  onMove(dx: number, dy: number): void;
  whyNot?(dx: number, dy: number): string | false;
}) {
  return (
    <div class="row spread">
      <span>Move {what}</span>
      <div class="arrows">
        {COMPASS.map((facing) => {
          const [dx, dy] = FACINGS[facing].step;
          return (
            <Button
              key={facing}
              repeats
              label={`Move ${what} ${facing}`}
              whyNot={whyNot?.(dx, dy)}
              onPress={() => onMove(dx, dy)}
            >
              {FACINGS[facing].arrow}
            </Button>
          );
        })}
      </div>
    </div>
  );
}

/** The callbacks get the size of a step: 1, or 0.1 with "In small steps". */
export function LineUp({ onMove, resizes, children }: {
  onMove(dx: number, dy: number): void;
  /** The resize buttons, by label. */
  resizes: Record<string, (step: number) => void>;
  children: ComponentChildren;
}) {
  const isFine = useSignal(false);
  const step = isFine.value ? FINE_STEP : 1;
  return (
    <details class="line-up">
      <summary>Line the picture up</summary>
      <div class="stack">
        <Arrows what="the picture" onMove={(dx, dy) => onMove(dx * step, dy * step)} />
        <div class="actions">
          {Object.entries(resizes).map(([text, resize]) => (
            <Button
              key={text}
              repeats
              onPress={() => resize(step)}
            >
              {text}
            </Button>
          ))}
        </div>
        <Check checked={isFine.value} onChange={(on) => isFine.value = on}>In small steps</Check>
        <div class="row">{children}</div>
      </div>
    </details>
  );
}

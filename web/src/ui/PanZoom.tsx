import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";

export type Point = [number, number];

interface Props {
  /** Left, top, width and height of all that there is to see. */
  bounds: [number, number, number, number];
  label: string;
  /** A point to keep in sight, at a size that a finger can hit. */
  follow?: Point;
  /** The size of one thing to tap, in the picture's own units. */
  grain: number;
  onPick(at: Point, on: Element): void;
  /** With this, a drag paints and does not pan. `stroke` is the same all through one drag. */
  onStroke?(at: Point, on: Element, stroke: object): void;
  onHover(at?: Point, on?: Element): void;
  onKeyDown(event: KeyboardEvent): void;
  children: ComponentChildren;
}

const FINGER_PX = 30;
const CLOSEST_PX = 220;

/** A picture that fills its place, and pans and zooms by mouse, by touch and by button. */
export function PanZoom(props: Props) {
  const { bounds, label, follow, grain, onPick, onStroke, onHover, onKeyDown, children } = props;
  const svg = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const [left, top, width, height] = bounds;
  const gestures = useMemo(() => zoom<SVGSVGElement, unknown>().clickDistance(6), []);
  const canvas = () => select(svg.current!);

  useEffect(() => {
    gestures
      .scaleExtent([1, Math.max(2, (Math.max(width, height) / grain) * (CLOSEST_PX / 390))])
      .translateExtent([[left, top], [left + width, top + height]])
      .on("zoom", ({ transform }) => content.current!.setAttribute("transform", transform));
    canvas().call(gestures).on("dblclick.zoom", null).call(gestures.transform, zoomIdentity);
  }, bounds);

  useEffect(() => {
    if (!follow) return;
    const toScreen = content.current!.getScreenCTM()!;
    const { x, y } = new DOMPoint(...follow).matrixTransform(toScreen);
    const frame = svg.current!.getBoundingClientRect();
    const size = grain * toScreen.a;
    const inSight = x > frame.left + size / 2 && x < frame.right - size / 2 &&
      y > frame.top + size / 2 && y < frame.bottom - size / 2;
    if (size < FINGER_PX * 0.8) {
      canvas().call(gestures.scaleTo, zoomTransform(svg.current!).k * FINGER_PX * 1.25 / size);
    }
    if (size < FINGER_PX * 0.8 || !inSight) canvas().call(gestures.translateTo, ...follow);
  }, [String(follow)]);

  const stroke = useRef<object | undefined>(undefined);
  gestures.filter((event) =>
    event.type === "wheel" || event.touches?.length > 1 ||
    (onStroke ? event.button === 1 : !event.button)
  );

  function paint(event: PointerEvent) {
    const on = document.elementFromPoint(event.clientX, event.clientY);
    if (!event.isPrimary || event.buttons !== 1) stroke.current = undefined;
    else if (stroke.current && on) onStroke?.(pointer(event, content.current), on, stroke.current);
  }

  const scaleBy = (factor: number) => canvas().call(gestures.scaleBy, factor);

  return (
    <div class="pan-zoom">
      <svg
        ref={svg}
        viewBox={bounds.join(" ")}
        role="application"
        aria-label={label}
        tabindex={0}
        onClick={(event) => onPick(pointer(event, content.current), event.target as Element)}
        onPointerDown={(event) => {
          stroke.current = {};
          paint(event);
        }}
        onPointerMove={(event) => {
          paint(event);
          if (event.pointerType === "mouse") {
            onHover(
              pointer(event, content.current),
              event.target as Element,
            );
          }
        }}
        onPointerLeave={() => onHover()}
        onKeyDown={onKeyDown}
      >
        <g ref={content}>{children}</g>
      </svg>
      <div class="zoom-buttons">
        <Button repeats label="Zoom in" onPress={() => scaleBy(1.4)}>+</Button>
        <Button repeats label="Zoom out" onPress={() => scaleBy(1 / 1.4)}>−</Button>
      </div>
    </div>
  );
}

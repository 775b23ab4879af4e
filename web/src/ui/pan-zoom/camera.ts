/**
 * Pans and zooms a picture inside a frame. A gesture only transforms pixels that are already drawn,
 * so the frame rate does not depend on how much is in the picture.
 */

import { pointer, select, type Selection } from "d3-selection";
import { zoom, zoomTransform } from "d3-zoom";

export type Point = [number, number];
/** Left, top, width and height. */
export type Bounds = [number, number, number, number];

/** Sizes of one tap target on the screen: easy to tap, largest, and smallest with details. */
const FINGER_PX = 30;
const CLOSEST_PX = 220;
const LEGIBLE_PX = 12;
/** After this long without movement, the picture is redrawn, which makes it sharp again. */
const STILL_MS = 200;
/** Zooming out by more than this factor redraws at once, so as not to hold unseen pixels. */
const MOST_SHRUNK = 3;

export class Camera {
  /** Whether a plain drag pans. The wheel, the middle button and two fingers always do. */
  drags = true;
  readonly #zoom = zoom<HTMLElement, unknown>().clickDistance(6);
  readonly #frame: Selection<HTMLElement, unknown, null, undefined>;
  readonly #resizes = new ResizeObserver(() => this.#fit());
  /** The transform is set through an animation, not a style, so only the compositor works. */
  readonly #motion: Animation;
  #drawnAt = Infinity;

  constructor(
    readonly frame: HTMLElement,
    readonly picture: HTMLElement,
    readonly bounds: Bounds,
    readonly targetSize: number,
  ) {
    const [left, top, width, height] = bounds;
    this.#motion = picture.animate(null, { duration: STILL_MS, fill: "both" });
    this.#motion.onfinish = () => this.#now.k !== this.#drawnAt && this.#draw();
    this.#zoom
      .translateExtent([[left, top], [left + width, top + height]])
      .scaleExtent([Infinity, Infinity])
      .filter((event) =>
        event.type === "wheel" || event.touches?.length > 1 || event.button === 1 ||
        (this.drags && !event.button)
      )
      .on("zoom", ({ transform, sourceEvent }) => {
        if (sourceEvent) frame.classList.add("moving");
        this.#move(transform.k);
      })
      .on("end", () => frame.classList.remove("moving"));
    this.#frame = select(frame).call(this.#zoom).on("dblclick.zoom", null);
    this.#fit();
    this.#resizes.observe(frame);
  }

  dispose() {
    this.#resizes.disconnect();
    this.#frame.on(".zoom", null);
    this.#motion.cancel();
  }

  pointAt(event: MouseEvent): Point {
    return this.#now.invert(pointer(event, this.frame));
  }

  zoomBy(factor: number) {
    this.#zoom.scaleBy(this.#frame, factor);
  }

  /** Brings a point into view, zoomed in far enough to tap. */
  show(point: Point) {
    const [[x, y], size] = [this.#now.apply(point), this.targetSize * this.#now.k];
    const margin = Math.min(x, y, this.frame.clientWidth - x, this.frame.clientHeight - y);
    const small = size < FINGER_PX * 0.8;
    if (small) this.zoomBy(FINGER_PX * 1.25 / size);
    if (small || margin < size / 2) this.#zoom.translateTo(this.#frame, ...point);
    if (small) this.#draw();
  }

  get #now() {
    return zoomTransform(this.frame);
  }

  /** Adapts to the frame's size. If the whole picture was in view, it stays so. */
  #fit() {
    const [, , width, height] = this.bounds;
    const whole = Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height);
    if (!whole) return;
    const wasWhole = this.#now.k <= this.#zoom.scaleExtent()[0];
    this.#zoom.scaleExtent([whole, Math.max(2 * whole, CLOSEST_PX / this.targetSize)]);
    this.#zoom.scaleTo(this.#frame, wasWhole ? whole : this.#now.k);
    this.#draw();
  }

  #move(k: number) {
    if (k >= this.#drawnAt / MOST_SHRUNK) return this.#slide();
    // Draw it smaller than needed, since the user is likely to keep zooming out.
    this.#draw(Math.max(k / 2, this.#zoom.scaleExtent()[0]));
  }

  #draw(k = this.#now.k) {
    const [, , width, height] = this.bounds;
    this.#drawnAt = k;
    Object.assign(this.picture.style, { width: `${width * k}px`, height: `${height * k}px` });
    this.picture.classList.toggle("distant", this.targetSize * k < LEGIBLE_PX);
    this.#slide();
  }

  #slide() {
    const [left, top] = this.bounds;
    // Round to device pixels, or the picture would blur.
    const [x, y] = this.#now.apply([left, top]).map((pixels) =>
      Math.round(pixels * devicePixelRatio) / devicePixelRatio
    );
    const transform = `translate(${x}px, ${y}px) scale(${this.#now.k / this.#drawnAt})`;
    (this.#motion.effect as KeyframeEffect).setKeyframes([{ transform }, { transform }]);
    this.#motion.currentTime = 0;
  }
}

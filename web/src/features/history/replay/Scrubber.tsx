import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../../ui/Button.tsx";
import type { Track } from "./outline.ts";

interface Props {
  track: Track;
  /** The index of the present step in the track. */
  at: number;
  /** What the track's chapters are called. */
  unit: "round" | "cycle";
  /** Takes a function of the present index, since keys may repeat faster than renders. */
  onMove(to: (at: number) => number): void;
}

const ICONS = {
  earlier: "M5 4v12M15 4l-7 6 7 6z",
  back: "M13 4l-7 6 7 6z",
  on: "M7 4l7 6-7 6z",
  later: "M15 4v12M5 4l7 6-7 6z",
};

export function Scrubber({ track: { seqs, chapters }, at, unit, onMove }: Props) {
  const last = seqs.length - 1;
  const chapter = chapters.findLast((chapter) => chapter.start <= at)!;
  const moves: Record<keyof typeof ICONS, (at: number) => number> = {
    earlier: (at) => chapters.findLast((chapter) => chapter.start < at)?.start ?? 0,
    back: (at) => Math.max(at - 1, 0),
    on: (at) => Math.min(at + 1, last),
    later: (at) => chapters.find((chapter) => chapter.start > at)?.start ?? last,
  };

  useLayoutEffect(() => {
    function press(event: KeyboardEvent) {
      const move = {
        ArrowLeft: event.shiftKey ? moves.earlier : moves.back,
        ArrowRight: event.shiftKey ? moves.later : moves.on,
        Home: () => 0,
        End: () => last,
      }[event.key];
      // Leave the key alone if the board or a select has its own use for it.
      const taken = event.defaultPrevented || event.target instanceof HTMLSelectElement;
      if (!move || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onMove(move);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [chapters]);

  const button = (move: keyof typeof ICONS, label: string) => (
    <Button
      repeats
      label={label}
      whyNot={moves[move](at) === at &&
        `This is the ${move === "on" || move === "later" ? "last" : "first"} step.`}
      onPress={() => onMove(moves[move])}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={ICONS[move]} />
      </svg>
    </Button>
  );

  return (
    <div class="scrubber" role="group" aria-label="Replay">
      <div class="row">
        {button("earlier", `Previous ${unit}`)}
        {button("back", "Previous step")}
        {button("on", "Next step")}
        {button("later", `Next ${unit}`)}
      </div>
      <div class="slider">
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`Step ${at + 1} of ${seqs.length}, ${chapter.title}`}
          max={last}
          value={at}
          onInput={({ currentTarget: { valueAsNumber } }) => onMove(() => valueAsNumber)}
        />
        <div aria-hidden="true">
          {chapters.map(({ start }) => (
            <i key={start} style={{ left: `${100 * start / (last || 1)}%` }} />
          ))}
        </div>
      </div>
      <select
        aria-label={`Go to ${unit}`}
        value={chapter.start}
        onChange={({ currentTarget: { value } }) => onMove(() => Number(value))}
      >
        {chapters.map(({ title, start }) => <option key={start} value={start}>{title}</option>)}
      </select>
    </div>
  );
}

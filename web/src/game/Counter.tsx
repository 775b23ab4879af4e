import type { Unit } from "../api/types.ts";

const EMBLEMS = {
  swords: "M-14-14 13 13M14-14-13 13M-14 4l10 10M14 4 4 14",
  spears: "M-12 15V-8m-4 1 4-9 4 9zM0 15v-25m-4 1 4-9 4 9zM12 15V-8M8-7l4-9 4 9z",
  axes: "M-11 16 7-15M3-9c6 1 10-1 12-3 3 7 0 15-6 18C8 1 4-2 0-3z",
  mounted: "M-11 15h23C14 0 11-12 0-13l-3-4-3 5-10 13 4 4 11-5c0 6-8 8-10 15z",
  ranged: "M-6-16C12-10 12 10-6 16zM-15 0h31m-6-5 6 5-6 5",
  hybrid: "M-9-16C6-10 6 10-9 16zM-2 14 15-14M-1 3l11 7",
  engineer: "M-12 15 5-6M-2-12l6-5L17-6l-5 6z",
  artillery: "M-15 4 13-14l4 7-27 17zM-4 8m-7 0a7 7 0 1 0 14 0 7 7 0 1 0-14 0",
};

type Emblem = keyof typeof EMBLEMS;
const ALSO: Record<string, Emblem> = {
  cavalry: "mounted",
  engineers: "engineer",
  siege: "artillery",
};

function emblemOf(unit: Unit): string {
  const words = [unit.battle?.type ?? "", ...unit.tags].map((word) => word.toLowerCase());
  const named = words.map((word) => Object.hasOwn(ALSO, word) ? ALSO[word] : word);
  return EMBLEMS[named.find((word): word is Emblem => Object.hasOwn(EMBLEMS, word)) ?? "swords"];
}

export interface Badge {
  sign: string;
  tone: string;
}

const BADGE_PLACES = [[31, -31], [-31, -31], [36, 24], [-36, 24], [40, -4]];

interface Props {
  unit: Unit;
  /** The two shapes tell sides apart without their colours. */
  round: boolean;
  /** The way it faces, clockwise from north. */
  degrees?: number;
  badges?: Badge[];
}

export function Counter({ unit, round, degrees, badges = [] }: Props) {
  const body = { x: -34, y: -34, width: 68, height: 68, rx: round ? 34 : 8 };
  const share = unit.hp / unit.max_hp;
  return (
    <g class="counter">
      <rect class="shadow" {...body} transform="translate(2 4)" />
      {degrees !== undefined && (
        <path class="point" d="M0-50 21-28h-42z" transform={`rotate(${degrees})`} />
      )}
      <rect class="body" {...body} />
      <path class="emblem" d={emblemOf(unit)} transform="translate(0 -9)" />
      <rect class="hp-track" x={-22} y={11} width={44} height={17} rx={4} />
      <rect
        class={share > 0.5 ? "hp" : "hp low"}
        x={-22}
        y={11}
        width={44 * share}
        height={17}
        rx={4}
      />
      <text class="hp-number" y={25}>{unit.hp}</text>
      {badges.slice(0, BADGE_PLACES.length).map(({ sign, tone }, n) => (
        <g key={sign} class={`badge ${tone}`} transform={`translate(${BADGE_PLACES[n]})`}>
          <circle r={13} />
          <text y={6}>{sign}</text>
        </g>
      ))}
    </g>
  );
}

export function CounterIcon(props: Props) {
  return (
    <svg class="counter-icon" viewBox="-46 -46 92 92" aria-hidden="true">
      <Counter {...props} />
    </svg>
  );
}

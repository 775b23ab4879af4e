const PALETTE = [
  "#b8432f",
  "#2b6399",
  "#3f7d3a",
  "#7d4a9e",
  "#a8700f",
  "#1f7f80",
  "#a33d72",
  "#5b5f66",
];

/** A style that sets `--faction`, for whatever is drawn in its colour. */
export function tint(factions: Record<string, { color?: string }>, id: string) {
  const fallback = PALETTE[Object.keys(factions).indexOf(id) % PALETTE.length];
  return { "--faction": factions[id]?.color ?? fallback };
}

/** A style that sets `--faction`, for whatever is drawn in its colour. */
export function tint(factions: Record<string, { color?: string }>, id: string) {
  return { "--faction": factions[id]?.color ?? "#77706a" };
}

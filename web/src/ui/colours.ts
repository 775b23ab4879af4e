/** A style that sets the CSS variable `--faction` to a faction's colour. */
export function tint(factions: Record<string, { color?: string }>, id: string) {
  return { "--faction": factions[id]?.color ?? "#77706a" };
}

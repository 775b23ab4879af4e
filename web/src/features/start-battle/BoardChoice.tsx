import { library } from "../../api/library.ts";
import type { Schemas } from "../../api/types.ts";
import { Choice } from "../../ui/forms/fields.tsx";
import { titled } from "../../ui/words.ts";

export type Board = NonNullable<Schemas["EncounterTerms"]["board"]>;

const GROUNDS = [
  "open",
  "forest",
  "hills",
  "marsh",
  "ruins",
  "urban",
  "trenched",
  "fortified",
] as const;

interface Props {
  board?: Board;
  /** The label for choosing no board. Without it, a board is required. */
  none?: string;
  onChange(board?: Board): void;
}

export function BoardChoice({ board, none, onChange }: Props) {
  const { boards } = library();
  const drawn = (terms: Schemas["EncounterTerms"]["board"]) =>
    typeof terms === "object" ? String(terms.terrain) : terms;
  const bundled = Object.keys(boards).find((name) => drawn(boards[name]) === drawn(board));
  return (
    <Choice
      label="Board"
      value={bundled ?? (typeof board === "string" ? board : "")}
      of={[
        ...none ? [["", none] as const] : [],
        ...GROUNDS.map((ground) => [ground, `Generated: ${titled(ground)}`] as const),
        ...Object.keys(boards).map((name) => [name, name] as const),
      ]}
      onChange={(id) => onChange(boards[id] ?? GROUNDS.find((ground) => ground === id))}
    />
  );
}

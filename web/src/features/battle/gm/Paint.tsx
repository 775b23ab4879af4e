import type { SideName } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Choice, named } from "../../../ui/forms/fields.tsx";
import { titled } from "../../../ui/words.ts";
import type { Brush } from "../state/brush.ts";
import type { Table } from "../state/store.ts";
import { sides, stillOffered } from "./choices.ts";

/** Brushes that change the field: its structures, traps and terrain. */
export function Paint({ table, close }: { table: Table; close(): void }) {
  const { structures, traps, terrain } = table.view.rules.battle;
  const { session } = table;
  const features = { ...structures, ...traps };
  const [keptKind, keptSymbol] = [
    session.kept("paint kind", "wall"),
    session.kept("paint terrain", "."),
  ];
  const side = session.kept<SideName>("paint side", "defender");
  const kind = stillOffered(keptKind.value, named(features));
  const symbol = stillOffered(keptSymbol.value, named(terrain));

  function begin(title: string, use: Brush["use"]) {
    close();
    table.takeBrush({ title, hint: "Pick squares, for as long as you like.", use });
  }

  return (
    <>
      <div class="row bottom">
        <Choice
          label="Structure or trap"
          value={kind}
          of={named(features)}
          onChange={(id) => keptKind.value = id}
        />
        <Choice
          label="Whose"
          value={side.value}
          of={sides(table)}
          onChange={(id) => side.value = id}
        />
        <Button
          whyNot={!kind && "The house rules have no structure or trap."}
          onPress={() =>
            begin(
              `Add: ${features[kind].name}`,
              (at) => table.send({ type: "add_feature", kind, side: side.value, at }),
            )}
        >
          Place
        </Button>
      </div>
      <div class="row bottom">
        <Choice
          label="Terrain"
          value={symbol}
          of={named(terrain).map(([id, name]) => [id, titled(name)])}
          onChange={(id) => keptSymbol.value = id}
        />
        <Button
          onPress={() =>
            begin(
              `Paint: ${terrain[symbol].name}`,
              (at) => table.send({ type: "set_terrain", terrain: symbol, at }),
            )}
        >
          Paint
        </Button>
      </div>
    </>
  );
}

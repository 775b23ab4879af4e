import { useSignal } from "@preact/signals";
import type { SideName } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { Choice, named } from "../../ui/fields.tsx";
import { titled } from "../../words.ts";
import type { Brush } from "../brush.ts";
import type { Table } from "../table.ts";
import { sides } from "./choices.ts";

/** Brushes that change the field: its structures, traps and terrain. */
export function Paint({ table, close }: { table: Table; close(): void }) {
  const { structures, traps, terrain } = table.view.rules.battle;
  const [kind, side, symbol] = [useSignal("wall"), useSignal<SideName>("defender"), useSignal(".")];
  const features = { ...structures, ...traps };

  function begin(title: string, use: Brush["use"]) {
    close();
    table.brush.value = { title, hint: "Pick squares, for as long as you like.", use };
  }

  return (
    <>
      <div class="row bottom">
        <Choice
          label="Structure or trap"
          value={kind.value}
          of={named(features)}
          onChange={(id) => kind.value = id}
        />
        <Choice
          label="Whose"
          value={side.value}
          of={sides(table)}
          onChange={(id) => side.value = id}
        />
        <Button
          onPress={() =>
            begin(
              `Add: ${features[kind.value].name}`,
              (at) => table.send({ type: "add_feature", kind: kind.value, side: side.value, at }),
            )}
        >
          Place
        </Button>
      </div>
      <div class="row bottom">
        <Choice
          label="Terrain"
          value={symbol.value}
          of={named(terrain).map(([id, name]) => [id, titled(name)])}
          onChange={(id) => symbol.value = id}
        />
        <Button
          onPress={() =>
            begin(
              `Paint: ${terrain[symbol.value].name}`,
              (at) => table.send({ type: "set_terrain", terrain: symbol.value, at }),
            )}
        >
          Paint
        </Button>
      </div>
    </>
  );
}

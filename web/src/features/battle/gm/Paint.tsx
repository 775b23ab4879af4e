import type { SideName, Square } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { named, stillOffered } from "../../../ui/forms/choices.ts";
import { bound, Choice } from "../../../ui/forms/fields.tsx";
import { titled } from "../../../ui/words.ts";
import type { Brush } from "../state/brush.ts";
import type { BattleStore } from "../state/store.ts";
import { sides } from "./choices.ts";

/** The GM's brushes for adding structures and traps, and for painting terrain. */
export function Paint({ store, close }: { store: BattleStore; close(): void }) {
  const { structures, traps, terrain } = store.view.rules.battle;
  const { session } = store;
  const features = { ...structures, ...traps };
  const storedKind = session.stored("paint kind", "wall");
  const storedSymbol = session.stored("paint terrain", ".");
  const side = session.stored<SideName>("paint side", "defender");
  const kind = stillOffered(storedKind.value, named(features));
  const symbol = stillOffered(storedSymbol.value, named(terrain));

  const add = (at: Square) => store.send({ type: "add_feature", kind, side: side.value, at });
  const paint = (at: Square) => store.send({ type: "set_terrain", terrain: symbol, at });

  function begin(title: string, use: Brush["use"]) {
    close();
    store.takeBrush({ title, hint: "Pick squares, for as long as you like.", use });
  }

  return (
    <>
      <div class="row bottom">
        <Choice
          label="Structure or trap"
          value={kind}
          of={named(features)}
          onChange={(id) => storedKind.value = id}
        />
        <Choice label="Whose" {...bound(side)} of={sides(store)} />
        <Button
          whyNot={!kind && "The house rules have no structure or trap."}
          onPress={() => begin(`Add: ${features[kind].name}`, add)}
        >
          Place
        </Button>
      </div>
      <div class="row bottom">
        <Choice
          label="Terrain"
          value={symbol}
          of={named(terrain).map(([id, name]) => [id, titled(name)])}
          onChange={(id) => storedSymbol.value = id}
        />
        <Button onPress={() => begin(`Paint: ${terrain[symbol].name}`, paint)}>Paint</Button>
      </div>
    </>
  );
}

/** The picked unit's orders. Every button is an order that the server has offered whole. */

import type { OrderOptions } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Choice, named } from "../../../ui/forms/fields.tsx";
import type { Council } from "../state/store.ts";
import { attacks } from "../glossary.ts";
import { Abilities, Actions } from "./Offers.tsx";
import { OrderState } from "./UnitRow.tsx";

export function OrderForm({ council, id }: { council: Council; id: string }) {
  const { options } = council;
  return (
    <div class="stack">
      <div aria-live="polite">
        <OrderState council={council} id={id} />
      </div>
      {options && (
        <>
          <Moves council={council} options={options} id={id} />
          <Actions council={council} options={options} />
          <Abilities council={council} options={options} />
        </>
      )}
    </div>
  );
}

function Moves({ council, options, id }: { council: Council; options: OrderOptions; id: string }) {
  const order = council.orderOf(id);
  const goal = order && [...order.move, ...order.onward].at(-1);
  const far = council.session.kept(`march ${council.campaign.cycle} ${id}`, "");
  const moves = options.moves.toSorted((a, b) =>
    council.place(a.to).localeCompare(council.place(b.to))
  );
  return (
    <section class="stack tight" aria-label="Move">
      <div class="row small">
        <h3>Move</h3>
        {options.repeat && (
          <Button onPress={() => council.order("Same as last cycle", options.repeat!, true)}>
            Same as last cycle
          </Button>
        )}
        <Button
          whyNot={!order && !council.busy && "It has no orders."}
          onPress={() => council.clearOrders(id)}
        >
          Clear orders
        </Button>
      </div>
      <div class="row">
        <Button
          pressed={!!order && !goal}
          onPress={() => council.order("Hold", options.hold, true)}
        >
          Hold
        </Button>
        {moves.map((move) => (
          <Button
            key={move.to}
            pressed={move.to === goal}
            onPress={() => council.move(move)}
          >
            {attacks(move.order) && <span role="img" aria-label="Attack in">⚔</span>}{" "}
            {council.place(move.to)}
          </Button>
        ))}
      </div>
      <details>
        <summary>A march over several cycles</summary>
        <div class="row bottom">
          <Choice
            label="It goes on by itself, and stops on contact"
            value={far.value}
            of={[["", "Where to?"], ...named(council.view.provinces)]}
            onChange={(to) => far.value = to}
          />
          <Button
            whyNot={!far.value && "Choose where to."}
            onPress={() => council.march(far.value)}
          >
            March
          </Button>
        </div>
      </details>
    </section>
  );
}

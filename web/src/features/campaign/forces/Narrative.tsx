/** A faction's orders in words. */

import { Button } from "../../../ui/Button.tsx";
import { Form, Prose } from "../../../ui/forms/fields.tsx";
import { quoted } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";

export function Narrative({ council, faction }: { council: Council; faction: string }) {
  const { session } = council;
  const text = council.narrative(faction);

  const withdraw = (order: string, words: string) =>
    session.send("DELETE /cycles/{cycle}/narrative-orders/{order}", {
      what: `Withdraw ${quoted(words)}`,
      path: { order },
    });

  const form = council.givesOrders && (
    <Form class="stack" onSubmit={() => council.propose(faction)}>
      <Prose label="Anything else, in words: recruit, build, sabotage, train…" text={text} />
      <div class="row end">
        <Button submit>Save the narrative order</Button>
      </div>
    </Form>
  );
  return (
    <>
      {Object.entries(council.campaign.plans[faction].narrative).map(([id, order]) => (
        <div key={id} class="slip">
          <p class="prose">{order.text}</p>
          <div class="row spread">
            <span class="muted">{order.author}, in cycle {order.cycle}. It awaits the GM.</span>
            {council.givesOrders && (
              <Button onPress={() => withdraw(id, order.text)}>Withdraw</Button>
            )}
          </div>
        </div>
      ))}
      {session.isGm && form
        ? (
          <details open={Boolean(text.value) || undefined}>
            <summary>Enter a narrative order for them</summary>
            {form}
          </details>
        )
        : form}
    </>
  );
}

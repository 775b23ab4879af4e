/** A faction's orders in words. */

import { Button } from "../ui/Button.tsx";
import { Form, Prose } from "../ui/fields.tsx";
import type { Council } from "./council.ts";

export function Narrative({ council, faction }: { council: Council; faction: string }) {
  const { api, isGm } = council.session;
  const text = council.draft(`narrative ${faction}`);

  async function propose() {
    const sent = await council.write((params) =>
      api.POST("/api/games/{game}/cycles/{cycle}/narrative-orders", {
        params: { ...params, query: { ...params.query, faction } },
        body: { text: text.value },
      })
    );
    if (sent) text.value = "";
  }

  const withdraw = (order: string) =>
    council.write((params) =>
      api.DELETE("/api/games/{game}/cycles/{cycle}/narrative-orders/{order}", {
        params: { ...params, path: { ...params.path, order } },
      })
    );

  const form = council.givesOrders && (
    <Form class="stack" onSubmit={propose}>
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
              <Button onPress={() => withdraw(id)}>Withdraw</Button>
            )}
          </div>
        </div>
      ))}
      {isGm && form
        ? (
          <details>
            <summary>Enter a narrative order for them</summary>
            {form}
          </details>
        )
        : form}
    </>
  );
}

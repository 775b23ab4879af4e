/** The list of units and their orders, or the card of whatever is picked. */

import { CounterIcon } from "../game/Counter.tsx";
import { Button } from "../ui/Button.tsx";
import { Form, Prose } from "../ui/fields.tsx";
import { titled } from "../words.ts";
import type { Council } from "./council.ts";
import { ProvinceCard } from "./ProvinceCard.tsx";
import { UnitCard } from "./UnitCard.tsx";

export function Forces({ council }: { council: Council }) {
  const [unit, province] = [council.unit.value ?? "", council.province.value ?? ""];
  const { view, session } = council;
  const card = view.provinces[province]
    ? <ProvinceCard council={council} id={province} />
    : council.heardOf(unit) && <UnitCard council={council} id={unit} />;
  if (card) {
    const inHand = province && council.heardOf(unit);
    return (
      <div class="page" key={province || unit}>
        <div class="row">
          <Button look="quiet" onPress={() => council.select(inHand ? unit : undefined)}>
            ← {inHand ? inHand.name : "All forces"}
          </Button>
        </div>
        {card}
      </div>
    );
  }
  const factions = session.isGm
    ? Object.keys(view.factions)
    : session.seat.faction
    ? [session.seat.faction]
    : [];
  return (
    <div class="page" tabindex={0}>
      {factions.map((faction) => <Army key={faction} council={council} faction={faction} />)}
      {(!factions.length || council.campaign.cycle === 1) && <p class="muted">{view.description}
      </p>}
    </div>
  );
}

function Army({ council, faction }: { council: Council; faction: string }) {
  const { session: { api, isGm }, isPlanning } = council;
  const plans = council.campaign.plans[faction];
  const units = council.forces(faction)
    .sort((a, b) =>
      +!council.whereIs(a) - +!council.whereIs(b) || +!council.commands(a) - +!council.commands(b)
    );
  const canOrder = isPlanning && (isGm || council.faction);
  const repeat = () =>
    council.write((params) =>
      api.POST("/api/games/{game}/cycles/{cycle}/repeat-orders", {
        params: { ...params, query: { ...params.query, faction } },
      })
    );
  return (
    <section class="stack" style={council.tint(faction)} aria-label={council.factionName(faction)}>
      <div class="row spread">
        <h3 class="flagged">{council.factionName(faction)}</h3>
        {canOrder && Object.keys(plans.last_orders).length > 0 && (
          <Button hint="For each unit that has no orders yet." onPress={repeat}>
            Same as last cycle
          </Button>
        )}
      </div>
      {isPlanning && !isGm && council.faction && (
        <p class="muted">Pick a unit, and then where it goes.</p>
      )}
      <ul class="units">
        {units.map((id) => <UnitRow key={id} council={council} id={id} />)}
      </ul>
      {(!isGm || isPlanning) && <Narrative council={council} faction={faction} />}
    </section>
  );
}

export function UnitRow({ council, id }: { council: Council; id: string }) {
  const unit = council.heardOf(id)!;
  const { province, fate } = council.formation(id);
  const where = unit.cycle
    ? `last seen in cycle ${unit.cycle}`
    : province
    ? council.place(province)
    : titled(fate ?? "off the map");
  return (
    <li style={council.tint(unit.faction)} class={province && !unit.cycle ? undefined : "gone"}>
      <button
        type="button"
        onClick={() =>
          council.select(id)}
      >
        <CounterIcon unit={unit} round={false} />
        <span>
          <b>{unit.name}</b> <span class="muted">{where}</span>
          {province && council.isPlanning && !unit.cycle && council.campaign.plans[unit.faction] &&
            <OrderState council={council} id={id} />}
        </span>
      </button>
    </li>
  );
}

export function OrderState({ council, id }: { council: Council; id: string }) {
  const order = council.orderOf(id);
  if (!order) return <span class="order none">No orders: will hold</span>;
  return (
    <span class={order.problem ? "order problem" : "order saved"}>
      <b>{order.problem ? "Needs a look:" : "✓ Saved:"}</b> {order.text} {order.problem}{" "}
      <cite>{order.author}{order.cp_left > 0 && `, ${order.cp_left} CP left`}</cite>
    </span>
  );
}

function Narrative({ council, faction }: { council: Council; faction: string }) {
  const { api, isGm } = council.session;
  const text = council.draft(`narrative ${faction}`);
  const canOrder = council.isPlanning && (isGm || council.faction);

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

  const form = canOrder && (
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
            {canOrder && (
              <Button onPress={() => withdraw(id)}>Withdraw</Button>
            )}
          </div>
        </div>
      ))}
      {isGm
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

/** The list of units and their orders, or the card of whatever is picked. */

import type { ComponentChildren } from "preact";
import { Button } from "../../../ui/Button.tsx";
import type { Council } from "../state/store.ts";
import { Narrative } from "./Narrative.tsx";
import { ProvinceCard } from "./ProvinceCard.tsx";
import { UnitCard } from "./UnitCard.tsx";
import { UnitRow } from "./UnitRow.tsx";

export function Forces({ council }: { council: Council }) {
  const [unit, province] = [council.unit.value ?? "", council.province.value ?? ""];
  const { view, session } = council;
  const card = view.provinces[province]
    ? <ProvinceCard council={council} id={province} />
    : council.heardOf(unit) && <UnitCard council={council} id={unit} />;
  if (card) return <Card key={province || unit} council={council}>{card}</Card>;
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

/** The picked unit's next comrade that has no orders, going round its faction's list. */
function nextIdle(council: Council): string | undefined {
  const { orderable, view } = council;
  if (!orderable) return;
  const units = council.fielded(view.units[orderable].faction);
  const at = units.indexOf(orderable);
  return [...units.slice(at + 1), ...units.slice(0, at)].find((id) => !council.orderOf(id));
}

function Card({ council, children }: { council: Council; children: ComponentChildren }) {
  // A province's card leads back to the unit that is in hand.
  const inHand = council.province.value && council.unit.value;
  const back = () => council.select(inHand);
  const next = nextIdle(council);

  function press({ key, target }: KeyboardEvent) {
    if (key === "Escape" && !(target as Element).closest("dialog")) back();
  }

  return (
    <div class="page" onKeyDown={press}>
      <div class="row spread way-out">
        <Button look="quiet" onPress={back}>
          ← {inHand ? council.unitName(inHand) : "All forces"}
        </Button>
        {next && (
          <Button
            look="quiet"
            hint={`${council.unitName(next)} has no orders yet.`}
            onPress={() => council.select(next)}
          >
            Next unit →
          </Button>
        )}
      </div>
      {children}
    </div>
  );
}

function Army({ council, faction }: { council: Council; faction: string }) {
  const { session, session: { isGm }, isPlanning, givesOrders } = council;
  const plans = council.campaign.plans[faction];
  const units = council.forces(faction)
    .sort((a, b) =>
      +!council.whereIs(a) - +!council.whereIs(b) || +!council.commands(a) - +!council.commands(b)
    );
  const repeat = () =>
    session.send("POST /cycles/{cycle}/repeat-orders", {
      what: "Same orders as last cycle",
      query: { faction },
    });
  return (
    <section class="stack" style={council.tint(faction)} aria-label={council.factionName(faction)}>
      <div class="row spread">
        <h3 class="flagged">{council.factionName(faction)}</h3>
        {givesOrders && Object.keys(plans.last_orders).length > 0 && (
          <Button hint="For each unit that has no orders yet." onPress={repeat}>
            Same as last cycle
          </Button>
        )}
      </div>
      {givesOrders && !isGm && <p class="muted">Pick a unit, and then where it goes.</p>}
      <ul class="units">
        {units.map((id) => <UnitRow key={id} council={council} id={id} />)}
      </ul>
      {(!isGm || isPlanning) && <Narrative council={council} faction={faction} />}
    </section>
  );
}

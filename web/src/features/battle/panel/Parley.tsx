import type { SideName } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Prose } from "../../../ui/forms/fields.tsx";
import { Confirm, FormButton } from "../../../ui/Dialog.tsx";
import { SIDES } from "../../../graphics/board/geometry.ts";
import type { Table } from "../state/store.ts";

function speaksFor(table: Table, side: SideName): boolean {
  const { order, champions } = table.battle;
  return order.some((id) => champions[id].side === side && table.session.plays(id));
}

function offering(table: Table): SideName | undefined {
  return SIDES.find((side) => table.battle.sides[side].offers_ceasefire);
}

export function OfferCeasefire({ table, side }: { table: Table; side: SideName }) {
  if (table.battle.stage !== "fighting" || offering(table) || !speaksFor(table, side)) return null;
  return (
    <Confirm
      consequence="If the enemy accepts, the battle ends at once, with no victor."
      onConfirm={() => table.send({ type: "offer_ceasefire", side })}
    >
      Offer a ceasefire
    </Confirm>
  );
}

/** An offer that stands, and the answers that this seat can give. */
export function CeasefireOffer({ table }: { table: Table }) {
  const from = offering(table);
  if (!from || table.battle.stage !== "fighting") return null;
  const to = SIDES.find((side) => side !== from)!;
  const refuse = (side: SideName) => table.send({ type: "refuse_ceasefire", side });
  return (
    <div class="callout" role="status">
      <p>A ceasefire is offered by {table.sideName(from)}.</p>
      <div class="row">
        {speaksFor(table, to) && (
          <>
            <Confirm
              consequence="The battle ends at once, with no victor."
              onConfirm={() => table.send({ type: "offer_ceasefire", side: to })}
            >
              Accept
            </Confirm>
            <Button onPress={() => refuse(to)}>Decline</Button>
          </>
        )}
        {speaksFor(table, from) && <Button onPress={() => refuse(from)}>Withdraw</Button>}
      </div>
    </div>
  );
}

/** Words for the other side, in the log. */
export function Parley({ table, side }: { table: Table; side: SideName }) {
  const text = table.session.kept(`parley ${table.id}`, "");
  if (table.battle.stage === "closed" || !speaksFor(table, side)) return null;

  const speak = () =>
    table.send({ type: "parley", side, text: text.value }, { timeless: true, spends: [text] });

  return (
    <FormButton label="Parley" verb="Say it" onSubmit={speak}>
      <Prose
        label="Terms, a ransom, or word that you mean to pursue. All who watch will read it."
        text={text}
        rows={3}
      />
    </FormButton>
  );
}

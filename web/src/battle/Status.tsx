/** Whose move it is, what this seat can do about it, and the button that moves play on. */

import type { SideName } from "../api/types.ts";
import { Banner } from "../game/Banner.tsx";
import { Button } from "../ui/Button.tsx";
import { Confirm } from "../ui/Dialog.tsx";
import { counted, listed } from "../words.ts";
import { SIDES } from "./geometry.ts";
import type { Marking, Table } from "./table.ts";

export function Status({ table }: { table: Table }) {
  const { stage, deploying, preparing, turn } = table.battle;
  const [marking, brush] = [table.marking.value, table.brush.value];
  if (marking) return <MarkingOut table={table} marking={marking} />;
  if (brush) {
    return (
      <Banner mood="yours" title={brush.title}>
        <p>{brush.hint}</p>
        <Button onPress={() => table.brush.value = undefined}>
          {brush.once ? "Cancel" : "Done"}
        </Button>
      </Banner>
    );
  }
  if (preparing.length) {
    const yours = table.onTurn.length > 0;
    return (
      <Banner
        mood={yours ? "yours" : undefined}
        title={yours ? "Prepare the field" : "The field is being prepared"}
      >
        <p>
          {yours
            ? "Pick something from the allowance, and then its square. Deployment follows."
            : `Waiting for ${listed(preparing.map((side) => table.sideName(side)))}.`}
        </p>
      </Banner>
    );
  }
  if (turn) return <Turn table={table} champion={turn} />;
  if (deploying) return <Deployment table={table} side={deploying} />;
  if (stage === "setup") return <Zones table={table} />;
  return (
    <Banner title={stage === "closed" ? "The battle is closed" : "The fighting is over"}>
      {stage === "aftermath" && <p>The GM settles the aftermath, and closes the battle.</p>}
      {stage === "closed" && table.view.campaign && (
        <Button
          look="primary"
          onPress={() => table.session.open("map")}
        >
          Back to the map
        </Button>
      )}
    </Banner>
  );
}

function Zones({ table }: { table: Table }) {
  const missing = SIDES.filter((side) => !table.battle.sides[side].zones.length);
  const { isGm } = table.session;
  return (
    <Banner
      title={isGm ? "Place the zones" : "The GM is placing the zones"}
      mood={isGm ? "yours" : undefined}
    >
      <p>Each side needs a zone, where its reserves come on and its units can leave.</p>
      {isGm && missing.map((side) => (
        <Button
          key={side}
          onPress={() => table.marking.value = { side, what: "zones", squares: [] }}
        >
          Zones of {table.sideName(side)}
        </Button>
      ))}
    </Banner>
  );
}

function MarkingOut({ table, marking }: { table: Table; marking: Marking }) {
  const { side, what, squares } = marking;
  const stop = () => table.marking.value = undefined;
  const save = async () => await table.send({ type: "arrange", side, [what]: squares }) && stop();
  const title = `${what === "zones" ? "Zones" : "Deployment area"} of ${table.sideName(side)}`;
  return (
    <Banner mood="yours" title={title} style={table.sideTint(side)}>
      <p>
        Pick squares to add or remove them. {what === "area" && "With none, there is no limit."}
      </p>
      <div class="row">
        <Button look="primary" onPress={save}>Save {counted(squares.length, "square")}</Button>
        <Button onPress={stop}>Cancel</Button>
      </div>
    </Banner>
  );
}

function Deployment({ table, side }: { table: Table; side: SideName }) {
  const { battle, view, session, reserves, unit } = table;
  const style = table.sideTint(side);
  if (!table.onTurn.length) {
    const awaited = battle.order.filter((id) =>
      battle.champions[id].side === side && !battle.champions[id].deployed
    );
    return (
      <Banner title={`Deploying: ${table.sideName(side)}`} style={style}>
        <p>Waiting for {listed(awaited.map((id) => view.champions[id].name))}.</p>
      </Banner>
    );
  }
  const finish = () => {
    table.select();
    table.send({ type: "finish_deployment", side });
  };
  const title = session.isGm ? `Deploying: ${table.sideName(side)}` : "Deploy your units";
  return (
    <Banner mood="yours" title={title} style={style}>
      <p>
        {unit && table.placements.length
          ? `Pick a lit square for ${view.units[unit].name}.`
          : "Pick a unit to place, shift or turn it."}{" "}
        {reserves.length > 0 && "Any that you leave off stay in reserve, unseen by the enemy."}
      </p>
      {reserves.length
        ? (
          <Confirm
            consequence={`${listed(reserves.map((id) => view.units[id].name))} will stay in ` +
              "reserve, and can come on in your zones at the end of a turn."}
            onConfirm={finish}
          >
            Finish deploying
          </Confirm>
        )
        : <Button look="primary" onPress={finish}>Finish deploying</Button>}
    </Banner>
  );
}

function Turn({ table, champion }: { table: Table; champion: string }) {
  const { battle, view, session } = table;
  const style = table.sideTint(battle.champions[champion].side);
  const { name } = view.champions[champion];
  if (!table.onTurn.length) {
    return (
      <Banner title={`Turn of ${name}`} style={style}>
        <p>You see each move as it is made. Pick any unit to read its card.</p>
      </Banner>
    );
  }
  const menu = table.menu.value;
  const endings = menu.all("end_turn");
  const mustReinforce = endings.length > 0 && !table.arrivals.value.length &&
    endings.every(({ command }) => command.reserves.length);
  const canAttack = table.army.filter((id) => table.threats(id).length).length;
  const pending = [
    table.retreats.value.length > 0 && `${table.retreats.value.length} retreating`,
    table.arrivals.value.length > 0 && `${table.arrivals.value.length} arriving`,
    canAttack > 0 && `${counted(canAttack, "unit")} can still attack`,
  ].filter(Boolean);
  // For a stalled turn, the GM takes the server's own choice of reserve.
  const end = () => mustReinforce ? table.send(endings[0].command) : table.endTurn();
  const why = "With nothing on the field, you must bring on a reserve. (Rule B16)";
  return (
    <Banner
      mood="yours"
      title={session.isGm ? `Turn of ${name}` : `Your turn, ${name}`}
      style={style}
    >
      <p class="hint">{mustReinforce && !table.unit ? why : hint(table)}</p>
      <div class="row">
        <Button look="primary" whyNot={mustReinforce && !session.isGm && why} onPress={end}>
          End turn
        </Button>
        <span class="muted">{pending.join(", ")}</span>
      </div>
    </Banner>
  );
}

function hint(table: Table): string {
  const { unit, walks } = table;
  if (!unit || !table.isActive(unit)) {
    const who = table.session.isGm ? "As GM you can play this turn, or end it. " : "";
    return `${who}Pick a unit. Each can move, then act, and turn once before it acts.`;
  }
  if (table.battle.roster[unit].status === "reserve") {
    return table.placements.length || table.arrivals.value.length
      ? "Pick a lit square in your zone. The unit comes on there when you end the turn."
      : "Your zones have no free square for a reserve.";
  }
  if (table.battle.units[unit]?.may_step) return "It may wheel one square out of melee, for free.";
  const strikes = table.threats(unit);
  const move = walks[0]?.risks?.parting
    ? "a crossed square to break away, at the cost of a parting attack"
    : "a lit square to move";
  const choices = [
    strikes.length > 0 && "a marked target to see the odds",
    walks.length > 0 && move,
  ];
  return choices.some(Boolean)
    ? `Pick ${choices.filter(Boolean).join(", or ")}.`
    : "Pick another unit, or end the turn.";
}

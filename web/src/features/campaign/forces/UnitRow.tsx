import { CounterIcon } from "../../../graphics/Counter.tsx";
import { titled } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";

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
        data-landing={id === council.lastPicked || undefined}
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

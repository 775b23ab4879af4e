/** The strips above and below the board: who goes when, and the units at hand. */

import { useEffect, useRef } from "preact/hooks";
import { tint } from "../game/colours.ts";
import { CounterIcon } from "../game/Counter.tsx";
import type { Table } from "./table.ts";

/** Scrolls a strip to its current item, whenever that changes. */
function useInSight<T extends HTMLElement>(current?: string) {
  const strip = useRef<T>(null);
  useEffect(() => {
    strip.current?.querySelector("[aria-pressed=true], [aria-current=true]")
      ?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return strip;
}

export function Initiative({ table }: { table: Table }) {
  const { view, battle: { order, champions, turn, round, stage } } = table;
  const list = useInSight<HTMLOListElement>(turn);
  const title = stage === "setup" ? "Set-up" : turn ? `Round ${round}` : "Over";
  return (
    <div class="track initiative" tabindex={0} role="group" aria-label="Initiative">
      <b>{title}</b>
      <ol ref={list}>
        {order.map((id) => (
          <li
            key={id}
            class={champions[id].side}
            style={tint(view.factions, view.champions[id].faction)}
            aria-current={id === turn}
            title={`Initiative ${champions[id].initiative}, for ${
              table.sideName(champions[id].side)
            }`}
          >
            <span class="roll">{champions[id].initiative}</span>
            {view.champions[id].name}
            {champions[id].joined && " ♛"}
            {!view.champions[id].hp && " (defeated)"}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Tray({ table }: { table: Table }) {
  const { battle, view } = table;
  const list = useInSight<HTMLUListElement>(table.unit);
  const playing = battle.stage === "setup" || battle.stage === "fighting";
  if (!playing || table.session.seat.role === "spectator") return null;
  return (
    <ul ref={list} class="tray" aria-label="Your units">
      {battle.turn && table.onTurn.length > 0 && !view.champions[battle.turn].stand_in && (
        <li>
          <button
            type="button"
            class="champion"
            aria-pressed={!table.unit}
            onClick={() => table.select()}
          >
            <span>
              ★ Champion{" "}
              <small>{battle.champions[battle.turn].acted ? "Has acted" : "Actions"}</small>
            </span>
          </button>
        </li>
      )}
      {table.army.map((id) => {
        const note = noteOn(table, id);
        return (
          <li key={id} style={table.unitTint(id)}>
            <button
              type="button"
              class={note === "Done" ? "done" : undefined}
              aria-pressed={table.unit === id}
              onClick={() => table.select(id)}
            >
              <CounterIcon
                unit={{ ...view.units[id], battle: table.stats(id) }}
                round={battle.roster[id].side === "defender"}
              />
              <span>
                {view.units[id].name} <small>{note}</small>
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function noteOn(table: Table, id: string): string {
  const fighter = table.battle.units[id];
  if (table.arrivals.value.some(({ unit }) => unit === id)) return "Arriving";
  if (!fighter) return "In reserve";
  if (table.battle.stage === "setup") return "Deployed";
  if (table.retreats.value.includes(id)) return "Retreating";
  if (!table.isActive(id)) return fighter.engaged.length ? "Engaged" : "Waiting";
  if (fighter.may_step) return "May step";
  if (fighter.spent.includes("action")) return "Done";
  if (table.threats(id).length) return "Can attack";
  return fighter.spent.includes("move") ? "Moved" : "Ready";
}

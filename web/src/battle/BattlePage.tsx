import { useEffect, useMemo } from "preact/hooks";
import { Log } from "../game/Log.tsx";
import type { Session } from "../game/session.ts";
import { Board } from "./Board.tsx";
import { Forecast } from "./Forecast.tsx";
import { SIDES } from "./geometry.ts";
import { GmTools } from "./GmTools.tsx";
import { CeasefireOffer, OfferCeasefire } from "./Parley.tsx";
import { Result } from "./Result.tsx";
import { Status } from "./Status.tsx";
import { Table } from "./table.ts";
import { Initiative, Tray } from "./Tracks.tsx";
import { UnitCard } from "./UnitCard.tsx";

export function BattlePage({ session, id }: { session: Session; id: string }) {
  const table = useMemo(() => new Table(session, id), []);
  useEffect(() => table.watch(), []);
  const { unit, battle } = table;
  return (
    <main class={`table ${battle.stage}`} aria-busy={table.busy}>
      <div class="stage">
        {battle.stage === "closed" ? <div /> : <Initiative table={table} />}
        <Board table={table} />
        <Tray table={table} />
        <Forecast table={table} />
        {battle.result && <Result table={table} />}
      </div>
      <div class="panel">
        <Status table={table} />
        <div class="controls">
          <CeasefireOffer table={table} />
          {unit
            ? <UnitCard key={unit} table={table} id={unit} />
            : battle.stage === "setup" && <p class="muted">{table.view.description}</p>}
          {session.isGm ? <GmTools table={table} /> : !unit && (
            <div class="row">
              {SIDES.map((side) => <OfferCeasefire key={side} table={table} side={side} />)}
            </div>
          )}
        </div>
        <Log session={session} events={session.events.value.filter((it) => it.battle === id)} />
      </div>
    </main>
  );
}

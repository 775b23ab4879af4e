import { useEffect, useMemo } from "preact/hooks";
import { Log } from "../game/Log.tsx";
import type { Session } from "../game/session.ts";
import { Board } from "./Board.tsx";
import { Forecast } from "./Forecast.tsx";
import { SIDES } from "./geometry.ts";
import { ChampionCard } from "./ChampionCard.tsx";
import { FeatureCard } from "./Features.tsx";
import { GmTools } from "./gm/GmTools.tsx";
import { Allowance } from "./Preparation.tsx";
import { CeasefireOffer, OfferCeasefire, Parley } from "./Parley.tsx";
import { Result } from "./Result.tsx";
import { Status } from "./Status.tsx";
import { Table } from "./table.ts";
import { Initiative, Tray } from "./Tracks.tsx";
import { UnitCard } from "./UnitCard.tsx";

export function BattlePage({ session, id }: { session: Session; id: string }) {
  const table = useMemo(() => new Table(session, id), []);
  useEffect(() => table.watch(), []);
  const { unit, battle, view } = table;
  const picked = table.inspected.value ?? "";
  const feature = (battle.structures[picked] || battle.traps[picked]) && picked;
  const champion = table.onTurn.find((it) => it === battle.turn && !view.champions[it].stand_in);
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
          {battle.preparing.filter((side) => table.menu.value.options?.sites[side]).map((side) => (
            <Allowance key={side} table={table} side={side} />
          ))}
          {unit && <UnitCard key={unit} table={table} id={unit} />}
          {feature && <FeatureCard key={feature} table={table} id={feature} />}
          {!unit && !feature && champion && <ChampionCard table={table} id={champion} />}
          {!unit && battle.stage === "setup" && !view.campaign && (
            <p class="muted">{view.description}</p>
          )}
          {session.isGm ? <GmTools table={table} /> : (!unit || battle.result) && (
            <div class="row">
              {SIDES.map((side) => <OfferCeasefire key={side} table={table} side={side} />)}
              {SIDES.map((side) => <Parley key={`${side} parley`} table={table} side={side} />)}
            </div>
          )}
        </div>
        <Log session={session} events={session.events.value.filter((it) => it.battle === id)} />
      </div>
    </main>
  );
}

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Log } from "../../session/log/Log.tsx";
import type { Session } from "../../session/session.ts";
import { Board } from "./board/Board.tsx";
import { ChampionCard } from "./panel/ChampionCard.tsx";
import { FeatureCard } from "./panel/FeatureCard.tsx";
import { SIDES } from "../../graphics/board/geometry.ts";
import { GmTools } from "./gm/GmTools.tsx";
import { Odds } from "./Odds.tsx";
import { CeasefireOffer, OfferCeasefire, Parley } from "./panel/Parley.tsx";
import { Allowance } from "./panel/Preparation.tsx";
import { Result } from "./Result.tsx";
import { Status } from "./panel/Status.tsx";
import { Table } from "./state/store.ts";
import { Initiative, Tray } from "./board/Tracks.tsx";
import { UnitCard } from "./panel/UnitCard.tsx";

export function BattlePage({ session, id }: { session: Session; id: string }) {
  const table = useMemo(() => new Table(session, id), []);
  useEffect(() => table.watch(), []);
  return (
    <main class={`table ${table.battle.stage}`} aria-busy={table.busy}>
      <Stage table={table} />
      <div class="panel">
        <Status table={table} />
        <Controls table={table} />
        <BattleLog table={table} />
      </div>
    </main>
  );
}

function Stage({ table }: { table: Table }) {
  const { stage, result } = table.battle;
  const shown = useSignal(true);
  const covered = Boolean(result) && (shown.value || stage === "closed");
  return (
    <div class="stage">
      <div class="field" inert={covered}>
        <Initiative table={table} />
        <Board table={table} />
        <Tray table={table} />
        <div aria-live="polite">
          <Odds table={table} />
        </div>
      </div>
      {result && <Result table={table} shown={shown} />}
    </div>
  );
}

function Controls({ table }: { table: Table }) {
  const { unit, feature, champion, battle, view, session } = table;
  return (
    <div class="controls">
      <CeasefireOffer table={table} />
      {battle.preparing.filter((side) => table.menu.value.options?.sites[side]).map((side) => (
        <Allowance key={side} table={table} side={side} />
      ))}
      {unit && <UnitCard key={unit} table={table} id={unit} />}
      {feature && <FeatureCard key={feature} table={table} id={feature} />}
      {!unit && !feature && champion && (
        <ChampionCard key={table.turn} table={table} id={champion} />
      )}
      {!unit && battle.stage === "setup" && !view.campaign && (
        <p class="muted">{view.description}</p>
      )}
      {session.runsGame ? <GmTools table={table} /> : (!unit || battle.result) && (
        <div class="row">
          {SIDES.map((side) => <OfferCeasefire key={side} table={table} side={side} />)}
          {SIDES.map((side) => <Parley key={`${side} parley`} table={table} side={side} />)}
        </div>
      )}
    </div>
  );
}

/** A component of its own, so that picking a unit does not go through the log. */
function BattleLog({ table }: { table: Table }) {
  return (
    <Log
      session={table.session}
      events={table.session.events.value.filter((event) => table.concerns(event))}
    />
  );
}

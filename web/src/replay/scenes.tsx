/** The board or the map at one step, and the card of whatever is picked on it. */

import type { ComponentChild, VNode } from "preact";
import { Board } from "../battle/Board.tsx";
import { FeatureCard } from "../battle/FeatureCard.tsx";
import { Table } from "../battle/table.ts";
import { Initiative } from "../battle/Tracks.tsx";
import { UnitCard as FighterCard } from "../battle/UnitCard.tsx";
import { Council } from "../campaign/council.ts";
import { WarMap } from "../campaign/map/WarMap.tsx";
import { Phases } from "../campaign/Phases.tsx";
import { ProvinceCard } from "../campaign/ProvinceCard.tsx";
import { UnitCard } from "../campaign/UnitCard.tsx";
import type { Playback } from "./playback.ts";

type Scene = () => { stage: VNode; card?: ComponentChild };

export function battleScene(playback: Playback, id: string): Scene {
  const table = new Table(playback, id);
  return () => {
    const { battle } = table;
    if (!battle) {
      return {
        stage: (
          <>
            <div />
            <p class="unseen">The battle was out of sight at this step.</p>
          </>
        ),
      };
    }
    return {
      stage: (
        <>
          <Initiative table={table} />
          <Board table={table} />
        </>
      ),
      card: table.unit
        ? <FighterCard table={table} id={table.unit} />
        : table.feature && <FeatureCard table={table} id={table.feature} />,
    };
  };
}

export function campaignScene(playback: Playback): Scene {
  const council = new Council(playback);
  return () => {
    const { unit: { value: unit = "" }, province: { value: province = "" } } = council;
    return {
      stage: (
        <>
          <Phases campaign={council.campaign} />
          <WarMap council={council} />
        </>
      ),
      card: council.heardOf(unit)
        ? <UnitCard council={council} id={unit} />
        : council.view.provinces[province] && <ProvinceCard council={council} id={province} />,
    };
  };
}

/** The board or the map at one step, and the card of whatever is picked on it. */

import type { ComponentChild, VNode } from "preact";
import { Board } from "../../battle/board/Board.tsx";
import { FeatureCard } from "../../battle/panel/FeatureCard.tsx";
import { Table } from "../../battle/state/store.ts";
import { Initiative } from "../../battle/board/Tracks.tsx";
import { UnitCard as FighterCard } from "../../battle/panel/UnitCard.tsx";
import { Council } from "../../campaign/state/store.ts";
import { WarMap } from "../../campaign/map/CampaignMap.tsx";
import { Phases } from "../../campaign/Phases.tsx";
import { ProvinceCard } from "../../campaign/forces/ProvinceCard.tsx";
import { UnitCard } from "../../campaign/forces/UnitCard.tsx";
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

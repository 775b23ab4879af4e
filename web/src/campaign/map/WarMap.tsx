import type { ComponentChildren } from "preact";
import { answer } from "../../api/client.ts";
import { COMPASS, FACINGS } from "../../battle/geometry.ts";
import { usePicture } from "../../game/pictures.ts";
import { Button } from "../../ui/Button.tsx";
import { download } from "../../ui/download.ts";
import { attempt } from "../../ui/Notices.tsx";
import { PanZoom } from "../../ui/PanZoom.tsx";
import { listed } from "../../words.ts";
import type { Council } from "../council.ts";
import { features } from "../glossary.ts";
import { Land, provinceUnder } from "./Land.tsx";
import { Arrows, Counters, Cursor, Fog, Highlights, SupplyLines } from "./Overlays.tsx";

const KEYS =
  "The map. Arrow keys go from province to province, Enter picks one, and Escape lets go.";
const GRAIN = 72;

export function WarMap({ council, children }: { council: Council; children?: ComponentChildren }) {
  const { chart, view } = council;
  const picture = usePicture(council.session, view.backdrop?.picture);
  const followed = council.followed.value;

  function press(event: KeyboardEvent) {
    const facing = COMPASS.find((it) => FACINGS[it].key === event.key);
    const here = [council.cursor.value, followed, ...Object.keys(view.provinces)]
      .find((id) => id && view.provinces[id])!;
    if (facing) {
      council.cursor.value = council.followed.value = chart.toward(here, FACINGS[facing].step) ??
        here;
    } else if (event.key === "Enter" || event.key === " ") council.pick(here);
    else if (event.key === "Escape") council.select();
    else return;
    event.preventDefault();
  }

  return (
    <div class="board map">
      <PanZoom
        bounds={chart.bounds}
        label={KEYS}
        grain={GRAIN}
        follow={followed && view.provinces[followed] ? chart.at(followed) : undefined}
        onPick={(_, on) =>
          council.pick(
            provinceUnder(on),
            on.closest("[data-unit]")?.getAttribute("data-unit") ?? undefined,
          )}
        onHover={(_, on) => council.cursor.value = provinceUnder(on)}
        onKeyDown={press}
        over={<Cursor council={council} />}
      >
        <Land
          chart={chart}
          factions={view.factions}
          picture={picture}
          shading={
            <>
              <Fog council={council} />
              <Highlights council={council} />
            </>
          }
          lines={
            <>
              <SupplyLines council={council} />
              <Arrows council={council} />
            </>
          }
        />
        <Counters council={council} />
      </PanZoom>
      {children}
      <Caption council={council} />
    </div>
  );
}

export function MapTools({ council }: { council: Council }) {
  const { api, game, seat, isGm } = council.session;

  async function savePicture() {
    const request = { params: { path: { game } }, parseAs: "blob" } as const;
    const picture = await answer(api.GET("/api/games/{game}/map.png", request));
    download(picture, `${council.view.name}, cycle ${council.campaign.cycle}.png`);
  }

  return (
    <div class="map-tools">
      {(seat.faction || isGm) && (
        <Button
          pressed={council.showsSupply.value}
          hint="Show each unit's supply line, or where it is cut."
          onPress={() => council.showsSupply.value = !council.showsSupply.value}
        >
          Supply
        </Button>
      )}
      <Button hint="Download the map as you see it." onPress={() => attempt(savePicture)}>
        Picture
      </Button>
    </div>
  );
}

function Caption({ council }: { council: Council }) {
  const { view, campaign } = council;
  const id = council.cursor.value ?? "";
  const province = view.provinces[id];
  const units = Object.keys(view.units).filter((it) => council.whereIs(it) === id);
  const parts = province && [
    province.name,
    province.owner ? `Held by ${council.factionName(province.owner)}` : "Unowned",
    ...features(province),
    campaign.in_sight && !campaign.in_sight[id] && "Out of sight",
    listed(units.map((it) => view.units[it].name)),
  ];
  return <p class="caption" aria-live="polite">{parts?.filter(Boolean).join(" · ")}</p>;
}

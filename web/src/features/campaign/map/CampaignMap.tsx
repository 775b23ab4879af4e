import type { ComponentChildren } from "preact";
import { usePicture } from "../../../session/pictures.ts";
import { PanZoom } from "../../../ui/pan-zoom/PanZoom.tsx";
import type { Council } from "../state/store.ts";
import { Caption } from "./Caption.tsx";
import { MAP_KEYS, stepped } from "../../../graphics/map/keys.ts";
import { Land, provinceUnder } from "../../../graphics/map/Land.tsx";
import { Arrows, Counters, Cursor, Fog, Highlights, SupplyLines } from "./Overlays.tsx";

const KEYS = `The map. ${MAP_KEYS} Enter picks it, and Escape lets go.`;
const GRAIN = 72;

export function WarMap({ council, children }: { council: Council; children?: ComponentChildren }) {
  const { chart, view } = council;
  const picture = usePicture(council.session, view.backdrop?.picture);
  const followed = council.followed.value;

  /** Where the keyboard is or, on first coming to the map, starts: with the seat's own army. */
  function here(): string {
    const army = council.forces(council.session.seat.faction ?? "").map((id) =>
      council.whereIs(id)
    );
    return [council.cursor.value, followed, ...army, ...Object.keys(view.provinces)].find((id) =>
      id && view.provinces[id]
    )!;
  }

  function press(event: KeyboardEvent) {
    const next = stepped(chart, here(), event);
    if (next) council.show(next);
    else if (event.key === "Enter" || event.key === " ") council.pick(here());
    else if (event.key === "Escape") council.select();
    else return;
    event.preventDefault();
  }

  function arrive({ target }: FocusEvent) {
    if ((target as Element).matches("[role=application]:focus-visible")) council.show(here());
  }

  return (
    <div class="board map" onFocusIn={arrive}>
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

import { Button } from "../../../ui/Button.tsx";
import { download } from "../../../ui/download.ts";
import { ask } from "../../../ui/Toast.tsx";
import type { CampaignStore } from "../state/store.ts";

export function MapTools({ store }: { store: CampaignStore }) {
  const { api, game, seat, isGm } = store.session;

  async function savePicture() {
    const request = { params: { path: { game } }, parseAs: "blob" } as const;
    const picture = await ask(api.GET("/api/games/{game}/map.png", request));
    if (picture) download(picture, `${store.view.name}, cycle ${store.campaign.cycle}.png`);
  }

  return (
    <div class="map-tools">
      {(seat.faction || isGm) && (
        <Button
          pressed={store.showsSupply.value}
          hint="Show each unit's supply line, or where it is cut."
          onPress={() => store.showsSupply.value = !store.showsSupply.value}
        >
          Supply
        </Button>
      )}
      <Button hint="Download the map as you see it." onPress={savePicture}>
        Picture
      </Button>
    </div>
  );
}

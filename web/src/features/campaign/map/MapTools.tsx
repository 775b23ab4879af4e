import { unwrap } from "../../../api/client.ts";
import { Button } from "../../../ui/Button.tsx";
import { download } from "../../../ui/download.ts";
import { attempt } from "../../../ui/Toast.tsx";
import type { CampaignStore } from "../state/store.ts";

export function MapTools({ store }: { store: CampaignStore }) {
  const { api, game, seat, isGm } = store.session;

  async function savePicture() {
    const request = { params: { path: { game } }, parseAs: "blob" } as const;
    const picture = await unwrap(api.GET("/api/games/{game}/map.png", request));
    download(picture, `${store.view.name}, cycle ${store.campaign.cycle}.png`);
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
      <Button hint="Download the map as you see it." onPress={() => attempt(savePicture)}>
        Picture
      </Button>
    </div>
  );
}

import { answer } from "../../../api/client.ts";
import { Button } from "../../../ui/Button.tsx";
import { download } from "../../../ui/download.ts";
import { attempt } from "../../../ui/Toast.tsx";
import type { Council } from "../state/store.ts";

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

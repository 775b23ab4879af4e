import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { insist } from "../api/client.ts";
import { attempt } from "../ui/Notices.tsx";
import type { Session } from "./session.ts";

/** The address of one of the game's pictures. It is fetched, since it takes the seat's token. */
export function usePicture({ api, game }: Session, picture?: string): string | undefined {
  const url = useSignal<string | undefined>(undefined);
  useEffect(() => {
    if (!picture) return;
    const request = { params: { path: { game, picture } }, parseAs: "blob" } as const;
    attempt(async () =>
      url.value = URL.createObjectURL(
        await insist(() => api.GET("/api/games/{game}/pictures/{picture}", request)),
      )
    );
    return () => URL.revokeObjectURL(url.value ?? "");
  }, [picture]);
  return picture && url.value;
}

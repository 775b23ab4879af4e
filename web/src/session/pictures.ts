import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { retrying } from "../api/client.ts";
import { attempt } from "../ui/Toast.tsx";
import type { Session } from "./session.ts";

/** The address of one of the game's pictures. It is fetched, since it takes the seat's token. */
export function usePicture(session: Session, picture?: string): string | undefined {
  const url = useSignal<string | undefined>(undefined);
  useEffect(() => {
    if (!picture) return;
    attempt(async () =>
      url.value = URL.createObjectURL(await retrying(() => session.picture(picture)))
    );
    return () => URL.revokeObjectURL(url.value ?? "");
  }, [picture]);
  return picture && url.value;
}

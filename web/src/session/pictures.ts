import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { load } from "../ui/Toast.tsx";
import type { Session } from "./session.ts";

/** An object URL for one of the game's pictures. A plain URL could not send the seat's token. */
export function usePicture(session: Session, picture?: string): string | undefined {
  const url = useSignal<string | undefined>(undefined);
  useEffect(() => {
    if (!picture) return;
    load(() => session.picture(picture)).then((blob) =>
      blob && (url.value = URL.createObjectURL(blob))
    );
    return () => URL.revokeObjectURL(url.value ?? "");
  }, [picture]);
  return picture && url.value;
}

import { signal } from "@preact/signals";
import { Refused } from "../api/client.ts";
import { showInForm } from "./forms/fieldErrors.ts";

const notice = signal<{ text: string; grave: boolean } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout>;

export function notify(text: string, grave = false) {
  notice.value = { text, grave };
  clearTimeout(timer);
  timer = setTimeout(() => notice.value = undefined, grave ? 12_000 : 4000);
}

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refused && showInForm(error.problem)) return;
    notify((error as Error).message, true);
  }
}

export function Notices() {
  const shown = notice.value;
  return (
    <div role="alert">
      {shown && (
        // A popover, so that it shows above an open dialog too.
        <p
          key={shown}
          class={shown.grave ? "notice grave" : "notice"}
          popover="manual"
          ref={(element) => void (element && queueMicrotask(() => element.showPopover?.()))}
          onClick={() => notice.value = undefined}
        >
          {shown.text}
        </p>
      )}
    </div>
  );
}

import { signal } from "@preact/signals";
import { Refused, type Reply, retrying, unwrap } from "../api/client.ts";
import { showInForm } from "./forms/fieldErrors.ts";

const toast = signal<{ text: string; isError: boolean } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout>;

export function notify(text: string, isError = false) {
  toast.value = { text, isError };
  clearTimeout(timer);
  timer = setTimeout(() => toast.value = undefined, isError ? 12_000 : 4000);
}

/** Runs something that the user asked for. On failure, shows the error and returns undefined. */
export async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refused && showInForm(error.problem)) return;
    notify((error as Error).message, true);
  }
}

/** Awaits a request, with no retries. If it fails, it shows the error and gives nothing. */
export const ask = <T,>(reply: Reply<T>) => attempt(() => unwrap(reply));

/** Fetches data for a page, with retries. If that fails, it shows the error and gives nothing. */
export const load = <T,>(send: () => Reply<T>) => attempt(() => retrying(send));

export function Toast() {
  const shown = toast.value;
  return (
    <div role="alert">
      {shown && (
        // A popover, so that it shows above an open dialog too.
        <p
          key={shown}
          class={shown.isError ? "notice grave" : "notice"}
          popover="manual"
          ref={(element) => void (element && queueMicrotask(() => element.showPopover?.()))}
          onClick={() => toast.value = undefined}
        >
          {shown.text}
        </p>
      )}
    </div>
  );
}

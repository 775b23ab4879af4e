/** Lists the commands that are waiting to be sent, and those that were refused, with reasons. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/Button.tsx";
import { counted } from "../ui/words.ts";

export function OutboxPanel({ session }: { session: Session }) {
  const { outbox, inputs } = session;
  const [waiting, refused] = [outbox.waiting.value, outbox.refused.value];
  const waitingCount = waiting.length + inputs.waiting;
  const summary = [
    refused.length > 0 && `${refused.length} not done`,
    waitingCount > 0 && `${waitingCount} waiting to be sent`,
  ].filter(Boolean).join(", ");

  // On a phone the lists fold to one line. Each new refusal unfolds them.
  const folded = useSignal(true);
  useLayoutEffect(() => void (folded.value = !refused.length), [refused.length]);

  return (
    <div class={folded.value ? "outbox folded" : "outbox"}>
      <div aria-live="assertive">
        {refused.length > 0 && (
          <section class="refused" aria-label="Not done">
            <ul>
              {refused.map(({ key, what, refusal }) => (
                <li key={key}>
                  <b>Not done: {what}.</b> {refusal!.reason}
                </li>
              ))}
            </ul>
            <Button onPress={() => refused.forEach((entry) => outbox.dismiss(entry))}>
              Dismiss
            </Button>
          </section>
        )}
      </div>
      {waitingCount > 0 && (
        <section class="waiting" aria-label="Waiting">
          <b>{session.isOffline ? "Kept, and sent when the server answers:" : "Sending:"}</b>
          <ol>
            {waiting.map(({ key, what }) => <li key={key}>{what}</li>)}
            {inputs.waiting > 0 && <li>{counted(inputs.waiting, "further tap")}</li>}
          </ol>
        </section>
      )}
      {summary && (
        <div class={refused.length ? "fold refused" : "fold waiting"}>
          <b>{summary}</b>
          <Button onPress={() => folded.value = !folded.value}>
            {folded.value ? "Show" : "Fold"}
          </Button>
        </div>
      )}
    </div>
  );
}

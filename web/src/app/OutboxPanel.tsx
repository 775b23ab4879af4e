/** Lists the commands that are waiting to be sent, and those that were refused, with reasons. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/Button.tsx";
import { counted } from "../ui/words.ts";

export function OutboxPanel({ session }: { session: Session }) {
  const { outbox, inputs } = session;
  const [waiting, refused] = [outbox.waiting.value, outbox.refused.value];
  const panel = useRef<HTMLDivElement>(null);

  // Reopening the popover lifts it above any dialog that has opened since.
  useLayoutEffect(() => {
    panel.current!.togglePopover?.(false);
    panel.current!.togglePopover?.(true);
  }, [refused.length, session.isOffline]);

  return (
    <div ref={panel} class="outbox" popover="manual">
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
      {waiting.length + inputs.waiting > 0 && (
        <section class="waiting" aria-label="Waiting">
          <b>{session.isOffline ? "Kept, and sent when the server answers:" : "Sending:"}</b>
          <ol>
            {waiting.map(({ key, what }) => <li key={key}>{what}</li>)}
            {inputs.waiting > 0 && <li>{counted(inputs.waiting, "further tap")}</li>}
          </ol>
        </section>
      )}
    </div>
  );
}

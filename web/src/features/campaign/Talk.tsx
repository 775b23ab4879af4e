import { useEffect } from "preact/hooks";
import { Button } from "../../ui/Button.tsx";
import { Choice, Form, Prose } from "../../ui/forms/fields.tsx";
import { quoted } from "../../ui/words.ts";
import type { CampaignStore } from "./state/store.ts";

export function Talk({ store }: { store: CampaignStore }) {
  const { view, mailbox, session, session: { seat, isGm, watches } } = store;
  const said = mailbox.of("message");
  const [text, to] = [session.stored("message", ""), session.stored("message to", "")];
  const addressees: [string, string][] = [
    ["everyone", "Everyone"],
    ...Object.entries(view.factions).map(([id, { name }]): [string, string] => [
      `faction:${id}`,
      id === seat.faction ? `${name} (your own faction)` : name,
    ]),
    ["gm", isGm ? "GMs only" : "The GM"],
  ];
  const addressee = to.value || "everyone";

  useEffect(() => mailbox.markRead(said));

  const say = () =>
    session.send("POST /messages", {
      what: `The message ${quoted(text.value)}`,
      body: { text: text.value, to: addressee },
      anyTurn: true,
      clears: text,
    });

  return (
    <section class="log talk">
      <div role="log" aria-label="Talk" tabindex={0}>
        <div class="stack">
          {said.length === 0 && <p class="muted">Nobody has spoken yet.</p>}
          {said.map(({ seq, by, faction, to, text, cycle }) => (
            <div
              key={seq}
              class={to === "everyone" ? "slip" : "slip private"}
              style={faction && store.tint(faction)}
            >
              <p class="muted">
                <b class={faction && "flagged"}>{by}</b>
                {faction && by !== store.factionName(faction) &&
                  ` of ${store.factionName(faction)}`} to {store.audienceName(to)}, cycle {cycle}
              </p>
              <p class="prose">{text}</p>
            </div>
          ))}
        </div>
      </div>
      {!watches && (
        <Form class="stack tight" onSubmit={say}>
          <Prose
            label={addressee === "everyone" || isGm
              ? "Message"
              : "Message (your faction and the GM read it too)"}
            text={text}
          />
          <div class="row spread bottom">
            <Choice label="To" value={addressee} of={addressees} onChange={(id) => to.value = id} />
            <Button submit look="primary">Send</Button>
          </div>
        </Form>
      )}
    </section>
  );
}

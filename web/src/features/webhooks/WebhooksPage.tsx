/** The Notices page: the GM's Discord and Slack webhooks, and the players to mention. */

import { type Signal, signal } from "@preact/signals";
import type { Reply } from "../../api/client.ts";
import { usePolled } from "../../api/polling.ts";
import type { Player } from "../../api/types.ts";
import type { Session } from "../../session/session.ts";
import { write } from "../../session/write.ts";
import { Button } from "../../ui/Button.tsx";
import { tint } from "../../ui/colours.ts";
import type { Stored } from "../../ui/stored.ts";
import { counted } from "../../ui/words.ts";
import { Channel } from "./Channel.tsx";
import { ChatIdField } from "./ChatIdField.tsx";

const WEBHOOK = "/api/games/{game}/webhooks/{audience}";
const TESTING = "The test is on its way. Its row says whether it arrives.";
const CHAT_ID = "/api/games/{game}/seats/{seat}/chat-id";

/** Typed URLs, by audience. They are secrets, so they are kept in memory and never stored. */
const unsavedUrls = new Map<string, Signal<string>>();

function unsavedUrl(audience: string): Signal<string> {
  if (!unsavedUrls.has(audience)) unsavedUrls.set(audience, signal(""));
  return unsavedUrls.get(audience)!;
}

export function WebhooksPage({ session }: { session: Session }) {
  const { api, game, view } = session;
  const ofGame = { params: { path: { game } } };
  const [state, refresh] = usePolled(() => api.GET("/api/games/{game}/webhooks", ofGame));
  const [players] = usePolled(() => api.GET("/api/games/{game}/seats", ofGame));

  const remind = () =>
    write(session, {
      what: "Remind the players",
      send: () => api.POST("/api/games/{game}/reminders", ofGame),
      done: ({ audiences: { length } }) =>
        length ? `Reminding ${counted(length, "channel")}.` : "There is nobody left to remind.",
    });

  if (!state.value) {
    return (
      <main class="sheet narrow" aria-busy="true">
        <p role="status">Reading the notices…</p>
      </main>
    );
  }
  const { webhooks, chat_ids } = state.value;
  const noReminder = !Object.keys(webhooks).length
    ? "Set a webhook first."
    : (view.campaign?.phase !== "planning" || view.campaign.ended) &&
      "Orders are due only during Planning.";

  function channel(audience: string, name: string, hears: string, faction?: string) {
    const params = { path: { game, audience } };
    const change = (verb: string, send: () => Reply<unknown>, done?: () => string) =>
      write(session, { what: `${verb} the webhook for “${name}”`, send, show: refresh, done });
    return (
      <Channel
        key={audience}
        url={unsavedUrl(audience)}
        {...{ name, hears }}
        style={faction ? tint(view.factions, faction) : undefined}
        webhook={webhooks[audience]}
        onSave={(url) => change("Save", () => api.PUT(WEBHOOK, { params, body: { url } }))}
        onTest={() => change("Test", () => api.POST(`${WEBHOOK}/test`, { params }), () => TESTING)}
        onRemove={() => change("Remove", () => api.DELETE(WEBHOOK, { params }))}
      />
    );
  }

  function saveChatId(seat: string, name: string, typed: Stored<string | null>) {
    const params = { path: { game, seat } };
    const body = { chat_id: typed.value!.trim() };
    write<unknown>(session, {
      what: body.chat_id ? `Mention ${name} as ${body.chat_id}` : `Stop mentioning ${name}`,
      send: () =>
        body.chat_id ? api.PUT(CHAT_ID, { params, body }) : api.DELETE(CHAT_ID, { params }),
      show: refresh,
      resets: [typed],
    });
  }

  return (
    <main class="scrolls">
      <div class="sheet">
        <div class="row spread">
          <h2>Notices</h2>
          {view.campaign && <Button whyNot={noReminder} onPress={remind}>Remind them now</Button>}
        </div>
        <p>
          Send “your turn”, “orders due” and reports to Discord or Slack. In Discord, copy a webhook
          from a channel’s settings, under Integrations. In Slack, add an incoming webhook to an
          app. The URL is a secret, so it is not shown again.
        </p>
        <ul class="seats channels">
          {channel("public", "The whole game", "Hears only what spectators may see.")}
          {Object.entries(view.factions).map(([id, { name }]) =>
            channel(`faction:${id}`, name, "Hears this faction’s secrets: keep it private.", id)
          )}
        </ul>
        <h2>Whom to mention</h2>
        <p>
          Notices mention the players that the game waits for. In Discord, turn on Developer Mode,
          then use Copy User ID on the player. In Slack, use Copy member ID in their profile.
        </p>
        <ul class="chat-ids">
          {players.value?.seats.filter(isMentioned).map(({ id, name, faction }) => (
            <li key={id} style={faction ? tint(view.factions, faction) : undefined}>
              <ChatIdField
                name={name}
                saved={chat_ids[id]}
                typed={session.stored<string | null>(`chat-id.${id}`, null)}
                onSave={(typed) =>
                  saveChatId(id, name, typed)}
              />
            </li>
          ))}
        </ul>
      </div>
    </main>
  );
}

function isMentioned({ role, revoked, computer, read_only }: Player): boolean {
  return (role === "faction" || role === "champion") && !revoked && !computer && !read_only;
}

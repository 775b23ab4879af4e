/** The GM's webhooks, and whom they mention. */

import { answer } from "../api/client.ts";
import { usePolled } from "../api/polling.ts";
import type { Player } from "../api/types.ts";
import { tint } from "../game/colours.ts";
import type { Session } from "../game/session.ts";
import { Button } from "../ui/Button.tsx";
import { attempt, notify } from "../ui/Notices.tsx";
import { counted } from "../words.ts";
import { Channel } from "./Channel.tsx";
import { ChatIdField } from "./ChatIdField.tsx";

const WEBHOOK = "/api/games/{game}/webhooks/{audience}";
const CHAT_ID = "/api/games/{game}/seats/{seat}/chat-id";

export function WebhooksPage({ session }: { session: Session }) {
  const { api, game, view } = session;
  const ofGame = { params: { path: { game } } };
  const [state, change] = usePolled(() => api.GET("/api/games/{game}/webhooks", ofGame));
  const [players] = usePolled(() => api.GET("/api/games/{game}/seats", ofGame));

  async function remind() {
    const sent = await attempt(() => answer(api.POST("/api/games/{game}/reminders", ofGame)));
    if (!sent) return;
    const count = sent.audiences.length;
    notify(count ? `Reminding ${counted(count, "channel")}.` : "There is nobody left to remind.");
  }

  if (!state.value) return <main class="scrolls" aria-busy="true" />;
  const { webhooks, chat_ids } = state.value;
  const noReminder = !Object.keys(webhooks).length
    ? "Set a webhook first."
    : (view.campaign?.phase !== "planning" || view.campaign.ended) &&
      "Orders are due only during Planning.";

  function channel(audience: string, name: string, hears: string, faction?: string) {
    const params = { path: { game, audience } };
    return (
      <Channel
        key={audience}
        {...{ name, hears }}
        style={faction ? tint(view.factions, faction) : undefined}
        webhook={webhooks[audience]}
        onSave={(url) => change(api.PUT(WEBHOOK, { params, body: { url } }))}
        onTest={() => change(api.POST(`${WEBHOOK}/test`, { params }))}
        onRemove={() => change(api.DELETE(WEBHOOK, { params }))}
      />
    );
  }

  function saveChatId(seat: string, chat_id: string) {
    const params = { path: { game, seat } };
    return change(
      chat_id ? api.PUT(CHAT_ID, { params, body: { chat_id } }) : api.DELETE(CHAT_ID, { params }),
    );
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
                onSave={(it) =>
                  saveChatId(id, it)}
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

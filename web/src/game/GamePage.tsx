import { useEffect, useMemo } from "preact/hooks";
import { BattlePage } from "../battle/BattlePage.tsx";
import { CampaignPage } from "../campaign/CampaignPage.tsx";
import { Council } from "../campaign/council.ts";
import { ClockPage } from "../clock/ClockPage.tsx";
import { Countdown } from "../clock/Countdown.tsx";
import { ForecastPage } from "../forecast/ForecastPage.tsx";
import { HistoryPage } from "../history/HistoryPage.tsx";
import { seatUrl } from "../keyring.ts";
import { Attention } from "../notices/Attention.tsx";
import { WebhooksPage } from "../notices/WebhooksPage.tsx";
import { Button } from "../ui/Button.tsx";
import { tint } from "./colours.ts";
import { Hints } from "./Hints.tsx";
import { PlayersPage } from "./PlayersPage.tsx";
import { RulesPage } from "./RulesPage.tsx";
import type { Session } from "./session.ts";

export function GamePage({ session }: { session: Session }) {
  if (session.connection.value === "refused") return <NoSeat hadToken={session.hasToken} />;
  if (session.ready) return <Seated session={session} />;
  const lost = session.connection.value === "lost";
  return (
    <main class="sheet narrow">
      <h1>War Council</h1>
      <p role="status">{lost ? "The server cannot be reached. Trying again…" : "Connecting…"}</p>
    </main>
  );
}

function NoSeat({ hadToken }: { hadToken: boolean }) {
  return (
    <main class="sheet narrow">
      <h1>{hadToken ? "This link no longer works" : "You need your link"}</h1>
      <p>
        {hadToken
          ? "It was revoked or replaced, or part of it is missing. Ask your GM for a new one."
          : "This browser holds no such seat in this game. Open the link that your GM sent you."}
      </p>
      <p>
        <a href="/">Your other seats</a>
      </p>
    </main>
  );
}

function pagesOf(session: Session): Map<string, string> {
  const { campaign, battles } = session.view;
  const pages = new Map(campaign ? [["map", "Map"]] : []);
  for (const [id, battle] of Object.entries(battles)) {
    // A campaign's closed battles are reached from its map.
    const shown = !campaign || battle.stage !== "closed" || session.page.value === `battle:${id}`;
    if (shown) pages.set(`battle:${id}`, battle.name);
  }
  if (session.isGm) pages.set("players", "Players");
  if (session.isGm || campaign) pages.set("rules", "Rules");
  if (session.isGm) pages.set("clock", "Clock").set("webhooks", "Notices");
  if (session.isGm && Object.values(battles).some((it) => it.stage !== "closed")) {
    pages.set("forecast", "Forecast");
  }
  return pages.set("history", "History");
}

function Seated({ session }: { session: Session }) {
  const { view, seat } = session;
  const pages = pagesOf(session);
  const wanted = session.page.value;
  const page = wanted && pages.has(wanted) ? wanted : [...pages.keys()][0];
  // It outlives the page, so that a look at a battle loses nothing half typed.
  const council = useMemo(() => view.campaign && new Council(session), []);

  useEffect(() => council?.watch(), []);

  function content() {
    if (page === "map") return <CampaignPage council={council!} />;
    if (page === "players") return <PlayersPage session={session} />;
    if (page === "rules") return <RulesPage session={session} />;
    if (page === "history") return <HistoryPage session={session} />;
    if (page === "clock") return <ClockPage session={session} />;
    if (page === "webhooks") return <WebhooksPage session={session} />;
    if (page === "forecast") return <ForecastPage session={session} />;
    if (page) return <BattlePage key={page} session={session} id={page.slice("battle:".length)} />;
    return <main class="sheet narrow">No battle has been started yet.</main>;
  }

  return (
    <div class="game">
      <header class="top">
        <a class="crest" href="/" aria-label="War Council: your games">
          <img src="/static/icon.svg" alt="" />
        </a>
        <h1 class={pages.size > 1 ? "roomy" : ""}>{view.name}</h1>
        {pages.size > 1 && (
          <nav aria-label="Pages">
            {[...pages].map(([id, name]) => (
              <Button
                key={id}
                look="quiet"
                pressed={id === page}
                onPress={() => session.open(id)}
              >
                {name}
              </Button>
            ))}
          </nav>
        )}
        <Countdown session={session} />
        <Attention session={session} />
        {view.seeded && (
          <span class="chip" title="The host chose the seed of these dice, and could foresee them.">
            Seeded
          </span>
        )}
        {session.isGm || session.guise
          ? <ViewAs session={session} />
          : (
            <span class="seat" style={seat.faction ? tint(view.factions, seat.faction) : undefined}>
              {seat.name}
            </span>
          )}
      </header>
      <div class="connection" role="status">
        {session.connection.value === "lost" && <p>Connection lost. Reconnecting…</p>}
      </div>
      {content()}
      <Hints session={session} />
    </div>
  );
}

function ViewAs({ session }: { session: Session }) {
  const { game, view, seat, guise } = session;
  return (
    <select
      class="seat"
      aria-label="View as"
      style={seat.faction ? tint(view.factions, seat.faction) : undefined}
      value={guise ?? ""}
      onChange={(event) =>
        location.assign(seatUrl(game, seat.id, { as: event.currentTarget.value }))}
    >
      <option value="">{seat.name}</option>
      {Object.entries(view.factions).map(([id, { name }]) => (
        <option key={id} value={`faction:${id}`}>View as {name}</option>
      ))}
      <option value="public">View as spectators</option>
    </select>
  );
}

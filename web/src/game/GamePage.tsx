import { useEffect } from "preact/hooks";
import { BattlePage } from "../battle/BattlePage.tsx";
import { Button } from "../ui/Button.tsx";
import { tint } from "./colours.ts";
import { PlayersPage } from "./PlayersPage.tsx";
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

function Seated({ session }: { session: Session }) {
  const { view, seat } = session;
  const battles = Object.entries(view.battles);
  const pages = new Map(battles.map(([id, it]) => [`battle:${id}`, it.name]));
  if (session.isGm) pages.set("players", "Players");
  const wanted = session.page.value;
  const page = wanted && pages.has(wanted) ? wanted : [...pages.keys()][0];
  const yourTurn = !session.isGm && battles.some(([, it]) => it.turn && session.plays(it.turn));

  useEffect(() => {
    document.title = `${yourTurn ? "● Your turn · " : ""}${seat.name} · ${view.name}`;
  });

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
        {view.seeded && (
          <span class="chip" title="The host chose the seed of these dice, and could foresee them.">
            Seeded dice
          </span>
        )}
        <span class="seat" style={seat.faction ? tint(view.factions, seat.faction) : undefined}>
          {seat.name}
        </span>
      </header>
      <div class="connection" role="status">
        {session.connection.value === "lost" && <p>Connection lost. Reconnecting…</p>}
      </div>
      {page === "players"
        ? <PlayersPage session={session} />
        : page
        ? <BattlePage key={page} session={session} id={page.slice("battle:".length)} />
        : <main class="sheet narrow">This game has no battle.</main>}
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answer, api, insist, Refused } from "../api/client.ts";
import type { Scenario, Schemas } from "../api/types.ts";
import { fromFragment, heldSeats, hostKey, seatUrl } from "../keyring.ts";
import { Button } from "../ui/Button.tsx";
import { Confirm } from "../ui/Dialog.tsx";
import { attempt } from "../ui/Notices.tsx";
import { FileButton } from "../workshop/Import.tsx";
import { sitAsGm, startGame } from "./hosting.ts";
import { PlayAlone, PlayNow } from "./PlayNow.tsx";
import { ScenarioCard } from "./ScenarioCard.tsx";

interface Shelves {
  scenarios: Record<string, Scenario>;
  games: Schemas["ListedGame"][];
}

export function StartPage() {
  const shelves = useSignal<Shelves | "locked" | undefined>(undefined);

  useEffect(() => {
    attempt(async () => shelves.value = await unlock());
  }, []);

  return (
    <main class="start">
      <header>
        <img src="/static/icon.svg" alt="" />
        <h1>War Council</h1>
        <p>Take the field with your friends. The table knows the rules.</p>
      </header>
      {shelves.value === "locked"
        ? (
          <section class="sheet narrow">
            <h2>Joining a game?</h2>
            <p>Open the link that your GM sent you.</p>
            <h2>Hosting one?</h2>
            <p>Open the link that the server printed when it started. It carries the host key.</p>
          </section>
        )
        : shelves.value && (
          <>
            <PlayNow scenarios={shelves.value.scenarios} />
            <NewGame scenarios={shelves.value.scenarios} />
          </>
        )}
      <YourGames hosted={typeof shelves.value === "object" ? shelves.value.games : []} />
      <footer>
        <a href="/docs">The API</a>
      </footer>
    </main>
  );
}

async function unlock(): Promise<Shelves | "locked"> {
  const key = fromFragment("host") ?? hostKey.get();
  if (!key) return "locked";
  try {
    const scenarios = await insist(() => api(key).GET("/api/scenarios")) as Shelves["scenarios"];
    hostKey.set(key);
    history.replaceState(null, "", "/");
    return { scenarios, games: await insist(() => api(key).GET("/api/games")) };
  } catch (error) {
    if (error instanceof Refused) return "locked";
    throw error;
  }
}

function NewGame({ scenarios }: { scenarios: Record<string, Scenario> }) {
  return (
    <section>
      <div class="row spread">
        <h2>Start a game</h2>
        <div class="row">
          <a class="button primary" href="/new">Make your own</a>
          <FileButton
            label="Start from a scenario file"
            route="/api/imports/scenario"
            accept=".json"
            onUse={(scenario) => attempt(() => startGame(scenario, scenario.name))}
          />
          <FileButton
            label="Import a game"
            route="/api/imports/game"
            accept=".zip"
            onUse={({ id, seats }) => sitAsGm(id, "Imported game", seats)}
          />
        </div>
      </div>
      <div class="scenarios">
        {Object.entries(scenarios).map(([id, scenario]) => (
          <ScenarioCard key={id} scenario={scenario}>
            <div class="row">
              <Button
                look="primary"
                onPress={() =>
                  attempt(() =>
                    startGame(id, scenario.name)
                  )}
              >
                Start, and get the links
              </Button>
              <PlayAlone id={id} scenario={scenario}>Play the computer</PlayAlone>
              <a href={`/new?from=${id}`}>Edit a copy</a>
            </div>
          </ScenarioCard>
        ))}
      </div>
    </section>
  );
}

function YourGames({ hosted }: { hosted: Schemas["ListedGame"][] }) {
  const seats = heldSeats();
  const games = new Map<string, { name: string; created_at?: string; archived?: boolean }>([
    ...seats.map((it) => [it.game, { name: it.gameName }] as const),
    ...hosted.map((it) => [it.id, it] as const),
  ]);

  async function recover(game: string, name: string) {
    const params = { path: { game } };
    const gm = await answer(api(hostKey.get()).POST("/api/games/{game}/gm-link", { params }));
    sitAsGm(game, name, { gm });
  }

  return games.size === 0 ? null : (
    <section>
      <h2>Your games</h2>
      <ul class="games">
        {[...games].map(([game, { name, created_at, archived }]) => {
          const held = seats.filter((it) => it.game === game);
          return (
            <li key={game} class="row spread">
              <div>
                <h3>{name}</h3>
                {created_at && (
                  <p class="muted">
                    Started {new Date(created_at).toLocaleString([], {
                      dateStyle: "medium",
                      timeStyle: "short",
                    })}
                    {archived && " · Archived"}
                  </p>
                )}
              </div>
              <div class="row">
                {held.map((it) => (
                  <a key={it.seat} class="button" href={seatUrl(game, it.seat)}>
                    Open as {it.name}
                  </a>
                ))}
                {created_at && !held.some((it) => it.seat === "gm") && (
                  <Confirm
                    consequence="You get a new link for the GM. The old one stops working."
                    onConfirm={() => attempt(() => recover(game, name))}
                  >
                    Recover the GM's seat
                  </Confirm>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

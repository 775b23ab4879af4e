import { useSignal } from "@preact/signals";
import { usePolled } from "../api/polling.ts";
import type { Actor, Player, View } from "../api/types.ts";
import { StartBattle } from "../battle/gm/StartBattle.tsx";
import { holdSeat, issuedLinks } from "../keyring.ts";
import { Button } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { Confirm } from "../ui/Dialog.tsx";
import { Check } from "../ui/fields.tsx";
import { listed } from "../words.ts";
import { tint } from "./colours.ts";
import { LocalOnly } from "./LocalOnly.tsx";
import { SeatDialog } from "./SeatDialog.tsx";
import type { Session } from "./session.ts";
import { tablesOf } from "./pages.ts";

export function PlayersPage({ session }: { session: Session }) {
  const { api, game, view } = session;
  const links = useSignal(issuedLinks(game).get());
  const editing = useSignal<Player | "new" | undefined>(undefined);
  const ofGame = { params: { path: { game } } };
  const ofSeat = (seat: string) => ({ params: { path: { game, seat } } });
  const [players, change] = usePolled(() => api.GET("/api/games/{game}/seats", ofGame));

  function keep(seat: string, link: string) {
    links.value = { ...links.value, [seat]: link };
    issuedLinks(game).set(links.value);
  }

  async function reissue({ id, name }: Player) {
    const issued = await change(api.POST("/api/games/{game}/seats/{seat}/link", ofSeat(id)));
    if (!issued) return;
    keep(id, issued.data.link);
    if (id !== session.seat.id) return;
    holdSeat({ game, gameName: view.name, seat: id, name, token: issued.data.token });
    location.reload();
  }

  async function save(body: Actor) {
    const seat = editing.value!;
    if (seat === "new") {
      const added = await change(api.POST("/api/games/{game}/seats", { ...ofGame, body }));
      if (!added) return;
      keep(added.data.id, added.data.link);
    } else {
      const request = { ...ofSeat(seat.id), body };
      if (!await change(api.PUT("/api/games/{game}/seats/{seat}", request))) return;
    }
    editing.value = undefined;
  }

  function handOver({ id, name, role, faction, champions }: Player, computer: boolean) {
    // Shown at once, or the tick would spring back until the answer came.
    const seats = players.value!.seats.map((it) => it.id === id ? { ...it, computer } : it);
    players.value = { ...players.value!, seats };
    const body = { name, role, faction, champions, computer };
    change(api.PUT("/api/games/{game}/seats/{seat}", { ...ofSeat(id), body }));
  }

  const [table] = tablesOf(session).keys();
  const firstGm = (seat: Player) => seat.id === "gm" && "A game always keeps its first GM.";

  return (
    <main class="scrolls">
      <div class="sheet">
        <div class="row spread">
          <h2>Players</h2>
          <div class="row">
            {!view.campaign && session.runsGame && <StartBattle session={session} />}
            <Button onPress={() => editing.value = "new"}>Add a seat</Button>
            {table && (
              <Button look="primary" onPress={() => session.open(table)}>
                Go to the {view.campaign ? "map" : "battle"}
              </Button>
            )}
          </div>
        </div>
        <p>
          Send each person their own link, in private: whoever has it plays that seat. Links stay on
          this page until you close the tab. After that, make a new one.
        </p>
        {players.value?.local_only && <LocalOnly {...players.value.local_only} />}
        <ul class="seats">
          {players.value?.seats.map((seat) => {
            const issued = !seat.revoked && links.value[seat.id];
            // The server may have been given another address since.
            const link = issued && issued.replace(new URL(issued).origin, players.value!.origin);
            return (
              <li
                key={seat.id}
                aria-label={seat.name}
                style={seat.faction ? tint(view.factions, seat.faction) : undefined}
              >
                <div>
                  <h3>
                    {seat.name} {seat.online && <span class="chip good">Online</span>}
                    {seat.revoked && <span class="chip bad">Revoked</span>}
                    {seat.read_only && <span class="chip">Read-only</span>}
                  </h3>
                  <p class="muted">{duties(view, seat)}</p>
                </div>
                <div class="row">
                  {["faction", "champion"].includes(seat.role) && !seat.read_only && (
                    <Check
                      checked={seat.computer}
                      onChange={(on) => handOver(seat, on)}
                    >
                      Computer plays
                    </Check>
                  )}
                  <Button onPress={() => editing.value = seat}>Edit</Button>
                  <Confirm
                    consequence={`The present link of ${seat.name} stops working at once.`}
                    onConfirm={() => reissue(seat)}
                  >
                    New link
                  </Confirm>
                  {seat.revoked
                    ? (
                      <Confirm
                        consequence={`The seat of ${seat.name} goes. What it did stays in the log.`}
                        onConfirm={() =>
                          change(api.DELETE("/api/games/{game}/seats/{seat}", ofSeat(seat.id)))}
                      >
                        Remove
                      </Confirm>
                    )
                    : (
                      <Confirm
                        whyNot={firstGm(seat)}
                        consequence={`${seat.name} is shut out until you make a new link.`}
                        onConfirm={() =>
                          change(
                            api.DELETE("/api/games/{game}/seats/{seat}/link", ofSeat(seat.id)),
                          )}
                      >
                        Revoke
                      </Confirm>
                    )}
                </div>
                {link && <SeatLink name={seat.name} link={link} />}
              </li>
            );
          })}
        </ul>
      </div>
      {editing.value && (
        <SeatDialog
          view={view}
          seat={editing.value === "new" ? undefined : editing.value}
          onSave={save}
          onClose={() => editing.value = undefined}
        />
      )}
    </main>
  );
}

function duties(view: View, { role, faction, champions }: Player): string {
  const army = faction && (view.factions[faction]?.name ?? "a faction that is gone");
  if (role === "gm") return "Runs the game, sees everything and can act for anyone";
  if (role === "faction") return `Commands all of ${army}`;
  if (role === "spectator") return army ? `Sees what ${army} sees` : "Sees what is public";
  return `Plays ${listed(champions.map((id) => view.champions[id]?.name ?? id))}, of ${army}`;
}

function SeatLink({ name, link }: { name: string; link: string }) {
  return (
    <div class="row link">
      <input
        readOnly
        value={link}
        aria-label={`Link for ${name}`}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button onPress={() => copy(link, `the link for ${name}`)}>Copy</Button>
      <a class="button" href={link} target="_blank" rel="noopener">Open</a>
    </div>
  );
}

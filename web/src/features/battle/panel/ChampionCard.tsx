import { useSignal } from "@preact/signals";
import type { Schemas } from "../../../api/types.ts";
import { same } from "../../../graphics/board/geometry.ts";
import { Button } from "../../../ui/Button.tsx";
import { Dialog } from "../../../ui/Dialog.tsx";
import { notify } from "../../../ui/Toast.tsx";
import { itemised, nonZero, titled } from "../../../ui/words.ts";
import type { Offer } from "../state/options.ts";
import type { BattleStore } from "../state/store.ts";

type Action = Offer<"act" | "join">;

const WHOM = {
  own_units: "All own units",
  friendly_unit: "One friendly unit",
  enemy_unit: "One enemy",
  engaged_enemies: "All enemies engaged with one own unit",
};

function describe(
  { target, damage, healing, effect, rounds }: Schemas["CharacterAction-Output"],
): string {
  const lasting = effect === "encouraged" || effect === "inspired";
  const effects = [
    damage && `${damage} damage`,
    healing && `${healing} HP healed`,
    lasting
      ? `${titled(effect)} for ${rounds} ${rounds === "1" ? "round" : "rounds"}`
      : effect && `more ${effect}`,
  ];
  return `${WHOM[target]}: ${effects.filter(Boolean).join(", ") || "no effect"}.`;
}

export function ChampionCard({ store, id }: { store: BattleStore; id: string }) {
  const { view, battle } = store;
  const [champion, { joined }, options] = [
    view.champions[id],
    battle.champions[id],
    store.options.value,
  ];
  const [leave] = options.all("leave_unit");
  const bonuses = nonZero(champion.bonuses);

  /** Set when several units are on the picked square, so that a dialog asks which is meant. */
  const sharing = useSignal<{ name: string; offers: Action[] } | undefined>(undefined);

  function choose(name: string, offers: Action[]) {
    if (!offers[0].command.unit) return store.send(offers[0].command);
    const { turn } = store;
    const at = ({ command }: Action) => store.battle.units[command.unit!]?.at;
    store.takeBrush({
      title: name,
      hint: "Pick the unit.",
      squares: () => offers.map(at).filter(Boolean),
      once: true,
      hasLapsed: () => store.turn !== turn || store.battle.champions[id].acted,
      use(square) {
        const there = offers.filter((offer) => same(at(offer), square));
        if (there.length === 1) return store.send(there[0].command);
        if (there.length) sharing.value = { name, offers: there };
        else notify("Pick a unit on a lit square.");
        return there.length > 0;
      },
    });
  }

  function action(key: string, name: string, effect: string, offers: Action[]) {
    const whyNot = options.response?.actions_unavailable[key]?.detail;
    return (offers.length > 0 || whyNot) && (
      <Button
        key={key}
        look="offer"
        whyNot={whyNot}
        onPress={() => choose(name, offers)}
      >
        <b>{name}</b> <small>{whyNot ?? effect}</small>
      </Button>
    );
  }

  return (
    <section class="stack tight" aria-label="Character actions">
      <h3>★ {champion.name}</h3>
      <p class="muted">
        {champion.hp} of {champion.max_hp} HP.
        {joined && ` With ${view.units[joined].name}.`}
        {Object.keys(bonuses).length > 0 && ` Their units have ${itemised(bonuses)}.`}{" "}
        One action a turn, before any unit acts.
      </p>
      <div class="pairs">
        {leave && (
          <Button onPress={() => store.send(leave.command)}>Leave the unit, for free</Button>
        )}
        {Object.entries(view.rules.battle.actions).map(([key, rule]) =>
          action(
            key,
            rule.name,
            describe(rule),
            options.all("act").filter(({ command }) => command.action === key),
          )
        )}
        {action(
          "join",
          "Join a unit",
          "It stays Inspired. If it is lost, you are hurt.",
          options.all("join"),
        )}
      </div>
      {sharing.value && (
        <WhichUnit
          store={store}
          {...sharing.value}
          close={() => sharing.value = undefined}
        />
      )}
    </section>
  );
}

function WhichUnit({ store, name, offers, close }: {
  store: BattleStore;
  name: string;
  offers: Action[];
  close(): void;
}) {
  function choose({ command }: Action) {
    close();
    store.send(command);
  }

  return (
    <Dialog title={`${name}: which one?`} onClose={close}>
      {offers.filter(({ command }) => store.battle.units[command.unit!]).map((offer) => {
        const unit = store.sheet(offer.command.unit!);
        return (
          <Button key={offer.command.unit} look="offer" onPress={() => choose(offer)}>
            <b>{unit.name}</b> <small>{unit.hp} of {unit.max_hp} HP</small>
          </Button>
        );
      })}
    </Dialog>
  );
}

import type { GameEvent } from "../api/types.ts";
import { Button } from "../ui/Button.tsx";
import { itemised, signed, sum, titled } from "../words.ts";
import type { Session } from "./session.ts";
import { standing } from "./standing.ts";

const MULTIPLIER = {
  natural_critical: "× 2",
  critical: "× 1½",
  hit: "× 1",
  glancing: "× ½",
  miss: "× 0",
};
const WEIGHTY = new Set([
  "destroyed",
  "fled",
  "shattered",
  "captured",
  "rout",
  "battle_ended",
  "left_map",
  "collapsed",
  "trap",
]);

export function Log({ session, events }: { session: Session; events: GameEvent[] }) {
  const stands = new Set(standing(session.events.value));
  return (
    <section class="log">
      <h2>Log</h2>
      <div role="log" aria-label="Log" tabindex={0}>
        <div>
          {session.loggedAfter.value > 0 && (
            <Button
              look="quiet"
              onPress={() => session.loadEarlier()}
            >
              Show earlier
            </Button>
          )}
          {events.map((event, n) => {
            const line = <Line key={event} event={event} previous={events[n - 1]} />;
            return stands.has(event)
              ? line
              : <del key={event} title="A rewind undid this.">{line}</del>;
          })}
        </div>
      </div>
    </section>
  );
}

export function Line({ event, previous }: { event: GameEvent; previous?: GameEvent }) {
  if (event.type === "turn" || event.type === "phase") return <h3>{event.text}</h3>;
  const failed = (event.type === "morale" || event.type === "check") && !event.passed;
  const newVoice = event.by !== previous?.by || previous.type === "turn";
  return (
    <details class={WEIGHTY.has(event.type) || failed ? "line weighty" : "line"}>
      <summary>
        {event.text} {newVoice && event.seq !== previous?.seq && <cite>{event.by}</cite>}
      </summary>
      <dl>
        {[...workings(event), ..."rule" in event ? [["Rule", event.rule]] : [], [
          "Command by",
          event.by,
        ]].map((
          [term, text],
        ) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{text}</dd>
          </div>
        ))}
        {event.rolls && (
          <div>
            <dt>Dice</dt>
            <dd>
              {event.rolls.map((roll) => (
                <span key={roll.label} class="roll" title={roll.label}>
                  {roll.dice} {roll.faces.map((face, n) => <b key={n} class="die">{face}</b>)}
                </span>
              ))}
            </dd>
          </div>
        )}
      </dl>
    </details>
  );
}

function workings(event: GameEvent): string[][] {
  switch (event.type) {
    case "attack":
      return [
        [
          "Attack",
          `${event.total} = ${event.natural} rolled${event.edge ? ` with ${event.edge}` : ""}, ${
            itemised(event.modifiers)
          }`,
        ],
        ...event.damage_modifiers ? [["To the damage", itemised(event.damage_modifiers)]] : [],
        ["Defense", `${event.defense} = ${itemised(event.defense_modifiers).replace(/^\+/, "")}`],
        [titled(event.outcome), `${event.damage} = ${event.rolled} ${MULTIPLIER[event.outcome]}`],
      ];
    case "siege":
      return [
        ["Attack", `${event.total} = ${event.natural} rolled, ${itemised(event.modifiers)}`],
        [titled(event.outcome), `against ${event.defense}`],
        ["Damage", `${event.damage}, from ${event.rolled} rolled`],
      ];
    case "morale":
      return [
        ["Morale", `${event.total} = ${event.natural} rolled, ${itemised(event.modifiers)}`],
        [event.passed ? "Passed" : "Failed", `against DC ${event.dc}`],
      ];
    case "shot": {
      const extra = Object.keys(event.modifiers).length ? `, ${itemised(event.modifiers)}` : "";
      return [
        ["Offense", `${event.rolled + sum(event.modifiers)} = ${event.rolled} rolled${extra}`],
        [
          "Less Defense",
          `${event.defense} = ${itemised(event.defense_modifiers).replace(/^\+/, "")}`,
        ],
        ["Less Armor", `${event.armor}${event.damage && event.armor ? ", which wears by 1" : ""}`],
        ["Damage", `${event.damage}`],
      ];
    }
    case "check":
      return [
        [
          titled(event.skill),
          `${event.total} = ${event.natural} rolled, ${itemised(event.modifiers)}`,
        ],
        [event.passed ? "Passed" : "Failed", `against DC ${event.dc}`],
      ];
    case "dice_key":
    case "battle_closed":
      return [["Dice key", event.dice_key]];
    case "initiative":
      return [["Initiative", `${event.total} = ${event.natural} rolled, ${signed(event.bonus)}`]];
    case "cut_down":
      return [["Damage", `${event.damage} = ${event.rolled} × ${event.pursuit ? 2 : 1}`]];
    case "battle_opened":
      return [["Dice hash", event.dice_hash]];
    default:
      return [];
  }
}

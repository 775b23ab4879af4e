import { useSignal } from "@preact/signals";
import type { Schemas } from "../api/types.ts";
import type { Session } from "../game/session.ts";
import { Button } from "../ui/Button.tsx";
import { Check, Choice, Form } from "../ui/fields.tsx";
import { notify } from "../ui/Notices.tsx";
import { Standing } from "./Standing.tsx";
import { asTyped, DAY, ownZone, useServerTime } from "./time.ts";

type Settings = Schemas["ClockSettings-Output"];

interface Part {
  settings: Settings;
  change(to: Partial<Settings>): void;
}

const BY_HAND = {
  when_ready: false,
  when_due: false,
  to: "narration",
  stop_at_encounters: true,
} as const;

export function ClockPage({ session }: { session: Session }) {
  const { view: { clock, campaign } } = session;
  const now = useServerTime(session);
  // Only what was touched, so that the rest follows the game.
  const edits = useSignal<Partial<Settings>>({});
  const settings = { ...clock?.settings, ...edits.value };
  const part: Part = { settings, change: (to) => edits.value = { ...edits.value, ...to } };
  const planned = campaign && !campaign.ended;

  async function save() {
    const body = planned ? settings : { turn_timer: settings.turn_timer };
    const saved = await session.send("PUT /clock", { what: "Set the clock", body });
    if (!saved) return;
    edits.value = {};
    notify("The clock is set.");
  }

  return (
    <main class="scrolls">
      <Form class="sheet clock" onSubmit={save}>
        <h2>Clock</h2>
        <p>Keep the game moving when someone is away. All of this is optional.</p>
        {clock && now !== undefined && <Standing session={session} clock={clock} now={now} />}
        {planned && now !== undefined && <Deadline {...part} now={now} />}
        {planned && <Advancing {...part} />}
        <TurnTimer {...part} />
        <div class="row end">
          <Button
            submit
            look="primary"
            whyNot={!Object.keys(edits.value).length && "Nothing is changed yet."}
          >
            Set the clock
          </Button>
        </div>
      </Form>
    </main>
  );
}

function Deadline({ settings: { deadline, weekly_in }, change, now }: Part & { now: number }) {
  const inThreeDays = Math.ceil(now / 3600) * 3600 + 3 * DAY;

  function move(typed: string) {
    // A half-typed date is empty, and the form cannot be sent with it.
    if (!typed) return;
    change({ deadline: new Date(typed).getTime() / 1000, weekly_in: weekly_in && ownZone() });
  }

  return (
    <fieldset class="stack">
      <legend>Deadline for orders</legend>
      <Check
        checked={deadline !== undefined}
        onChange={(on) => change({ deadline: on ? inThreeDays : undefined, weekly_in: undefined })}
      >
        Planning has a deadline
      </Check>
      {deadline !== undefined && (
        <>
          <label>
            {weekly_in ? "First due" : "Due"}, in your time zone ({ownZone()})
            <input
              type="datetime-local"
              required
              max="2900-01-01T00:00"
              defaultValue={asTyped(deadline)}
              onInput={(event) => move(event.currentTarget.value)}
            />
          </label>
          <Check
            checked={Boolean(weekly_in)}
            onChange={(on) => change({ weekly_in: on ? ownZone() : undefined })}
          >
            Repeat every week
          </Check>
          <p class="muted">Each player sees it in their own time zone.</p>
        </>
      )}
    </fieldset>
  );
}

function Advancing({ settings, change }: Part) {
  const advance = settings.advance ?? BY_HAND;

  function amend(to: Partial<Schemas["Advancing-Output"]>) {
    const next = { ...advance, ...to };
    change({ advance: next.when_ready || next.when_due ? next : undefined });
  }

  return (
    <fieldset class="stack">
      <legend>Advancing without you</legend>
      <Check checked={advance.when_ready} onChange={(when_ready) => amend({ when_ready })}>
        When all are ready
      </Check>
      <Check checked={advance.when_due} onChange={(when_due) => amend({ when_due })}>
        When time is up
      </Check>
      {settings.advance && (
        <Choice
          label="How far"
          value={advance.to}
          of={[
            ["execution", "One phase, to Execution"],
            ["narration", "Through to Narration"],
            ["planning", "On into the next Planning"],
          ]}
          onChange={(to) => amend({ to })}
        />
      )}
      {settings.advance && advance.to !== "execution" && (
        <>
          <Check
            checked={advance.stop_at_encounters}
            onChange={(stop_at_encounters) => amend({ stop_at_encounters })}
          >
            Stop at Execution if there is an encounter
          </Check>
          <p class="muted">Requests get their suggested answers, and reports go out as drafted.</p>
        </>
      )}
    </fieldset>
  );
}

function TurnTimer({ settings: { turn_timer: timer }, change }: Part) {
  return (
    <fieldset class="stack">
      <legend>Turn timer in battles</legend>
      <Check
        checked={Boolean(timer)}
        onChange={(on) =>
          change({ turn_timer: on ? { seconds: 180, then: "end_turn" } : undefined })}
      >
        Turns are timed
      </Check>
      {timer && (
        <>
          <label>
            Minutes for a turn
            <input
              type="number"
              required
              step="any"
              min={0.01}
              max={30 * DAY / 60}
              defaultValue={Number((timer.seconds / 60).toFixed(2))}
              onInput={({ currentTarget: { valueAsNumber } }) =>
                change({ turn_timer: { ...timer, seconds: Math.round(valueAsNumber * 60) } })}
            />
          </label>
          <Choice
            label="When a turn runs out"
            value={timer.then}
            of={[["end_turn", "End the turn"], ["computer", "The computer finishes the turn"]]}
            onChange={(then) => change({ turn_timer: { ...timer, then } })}
          />
        </>
      )}
    </fieldset>
  );
}

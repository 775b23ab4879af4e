/** Adding to the world, telling of events, the schedule, and the end of the campaign. */

import { useSignal } from "@preact/signals";
import { StartBattle } from "../../battle/gm/StartBattle.tsx";
import { Button } from "../../ui/Button.tsx";
import { FormButton } from "../../ui/Dialog.tsx";
import { Choice, named, Prose } from "../../ui/fields.tsx";
import type { Council } from "../council.ts";
import { type Attached, Attachments } from "../edit/Attachments.tsx";
import { decree, EditButton, When } from "../edit/EditDialog.tsx";

export function WorldTools({ council }: { council: Council }) {
  const coming = Object.entries(council.campaign.scheduled).filter(([, it]) => !it.due)
    .sort(([, a], [, b]) => a.cycle - b.cycle);
  const lastWord = council.session.kept("last word", "");
  return (
    <section class="stack tight" aria-label="The GM's tools">
      <div class="row">
        <EventButton council={council} />
        <StartBattle session={council.session} />
        {(["unit", "province", "faction", "champion"] as const).map((what) => (
          <EditButton key={what} council={council} what={what}>{`Add a ${what}`}</EditButton>
        ))}
        <FormButton
          label="End the campaign"
          verb="End it for good"
          onSubmit={() => council.gm({ type: "end", text: lastWord.value })}
        >
          <p>No more orders or edits are taken, and every dice key is revealed.</p>
          <Prose label="A last word, for everyone" text={lastWord} rows={4} required={false} />
        </FormButton>
      </div>
      {coming.length > 0 && <h3>Scheduled</h3>}
      {coming.map(([id, { cycle, text, summary }]) => (
        <div key={id} class="slip">
          <p class="prose">
            <b>Cycle {cycle}:</b> {text} <span class="muted">{summary}</span>
          </p>
          <div class="row">
            <Button onPress={() => council.gm({ type: "unschedule", id })}>Call off</Button>
          </div>
        </div>
      ))}
    </section>
  );
}

function EventButton({ council }: { council: Council }) {
  const [to, when, attached] = [useSignal("everyone"), useSignal(""), useSignal<Attached[]>([])];
  const text = council.session.kept("event", "");
  const factions = named(council.view.factions).map(([id, name]) =>
    [`faction:${id}`, name] as const
  );

  async function tell() {
    const readers = to.value === "gm" || to.value === "everyone"
      ? to.value
      : [to.value.slice("faction:".length)];
    const edits = attached.value.map(({ edit }) => edit);
    const done = await decree(council, when.value, { text: text.value, to: readers, edits });
    if (done) [text.value, attached.value] = ["", []];
    return done;
  }

  return (
    <FormButton
      label="Event or reminder"
      verb="Save"
      onSubmit={tell}
      beside={<Attachments council={council} attached={attached} />}
    >
      <Prose label="What happens" text={text} rows={4} />
      <div class="row">
        <Choice
          label="Told to"
          value={to.value}
          of={[["everyone", "Everyone"], ...factions, ["gm", "Only me, as a reminder"]]}
          onChange={(it) => to.value = it}
        />
        <When council={council} cycle={when} />
      </div>
    </FormButton>
  );
}

/** Adding to the world, telling of events, the schedule, and the end of the campaign. */

import type { Phase } from "../../../api/types.ts";
import { StartBattle } from "../../start-battle/StartBattle.tsx";
import { Button } from "../../../ui/Button.tsx";
import { FormButton } from "../../../ui/Dialog.tsx";
import { Choice, named, Prose } from "../../../ui/forms/fields.tsx";
import type { Council } from "../state/store.ts";
import { attachedTo, Attachments } from "../edit/Attachments.tsx";
import { EditButton } from "../edit/EditDialog.tsx";
import { decree, When } from "../edit/scheduling.tsx";
import { sendTyped } from "./rulings.ts";

export function WorldTools({ council }: { council: Council }) {
  const coming = Object.entries(council.campaign.scheduled).filter(([, it]) => !it.due)
    .sort(([, a], [, b]) => a.cycle - b.cycle);
  return (
    <section class="stack tight" aria-label="The GM's tools">
      <div class="row">
        <EventButton council={council} />
        <StartBattle session={council.session} />
        {(["unit", "province", "faction", "champion"] as const).map((what) => (
          <EditButton key={what} council={council} what={what}>{`Add a ${what}`}</EditButton>
        ))}
        <EndButton council={council} />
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

const ON_ENDING: Partial<Record<Phase, string>> = {
  execution: "The moves, actions and rulings so far stand. No encounter is fought.",
  resolution: "This cycle is settled first, as when you publish its results.",
};

function EndButton({ council }: { council: Council }) {
  const lastWord = council.session.kept("last word", "");
  const { warning } = council.drafts;

  function end() {
    sendTyped(council);
    const sending = { spends: [lastWord], dependent: true };
    return council.gm({ type: "end", text: lastWord.value }, sending);
  }

  return (
    <FormButton label="End the campaign" verb="End it for good" onSubmit={end}>
      <p>
        {ON_ENDING[council.campaign.phase]}{" "}
        Everyone gets a last report. No more orders or edits are taken, and every dice key is
        revealed.
      </p>
      {warning && <p class="callout">{warning}</p>}
      <Prose label="A last word, for everyone" text={lastWord} rows={4} required={false} />
    </FormButton>
  );
}

function EventButton({ council }: { council: Council }) {
  const { session } = council;
  const [text, attached] = [session.kept("event", ""), attachedTo(council, "event")];
  const [to, when] = [session.kept("event to", "everyone"), session.kept("event when", "")];
  const factions = named(council.view.factions).map(([id, name]) =>
    [`faction:${id}`, name] as const
  );

  function tell() {
    const readers = to.value === "gm" || to.value === "everyone"
      ? to.value
      : [to.value.slice("faction:".length)];
    return decree(council, when.value, { text: text.value, to: readers, edits: attached.value }, {
      spends: [text, attached, to, when],
    });
  }

  return (
    <FormButton
      label="Event or reminder"
      verb="Save"
      onSubmit={tell}
      beside={<Attachments council={council} form="event" />}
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

/** Edits that are gathered, to go with an event or an answer. */

import { type Signal, useSignal } from "@preact/signals";
import type { Edit, Kind } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { Choice, named, spelt, toggled } from "../../ui/fields.tsx";
import type { Council } from "../council.ts";
import { EditDialog } from "./EditDialog.tsx";
import { FORMS } from "./forms.ts";

export interface Attached {
  edit: Edit;
  summary: string;
}

function choices(council: Council, what: Kind): [string, string][] {
  const { tables: view, campaign } = council;
  if (what !== "note") return named(FORMS[what].table(view) as Record<string, { name: string }>);
  return Object.entries(campaign.notes).map(([id, { title, about, subject }]) => {
    const { name } = FORMS[about].table(view)[subject] as { name: string };
    return [id, `${title} of ${name}`];
  });
}

export function Attachments(
  { council, attached }: { council: Council; attached: Signal<Attached[]> },
) {
  const [what, id, open] = [useSignal<Kind>("unit"), useSignal(""), useSignal(false)];
  return (
    <fieldset class="stack tight">
      <legend>Edits that go with it</legend>
      {attached.value.map((it) => (
        <div key={it} class="row spread">
          {it.summary}
          <Button
            label={`Take off: ${it.summary}`}
            onPress={() => attached.value = toggled(attached.value, it)}
          >
            ✕
          </Button>
        </div>
      ))}
      <div class="row bottom">
        <Choice
          label="Kind"
          value={what.value}
          of={spelt(Object.keys(FORMS) as Kind[])}
          onChange={(kind) => [what.value, id.value] = [kind, ""]}
        />
        <Choice
          label="Which"
          value={id.value}
          of={[["", "A new one"], ...choices(council, what.value)]}
          onChange={(it) => id.value = it}
        />
        <Button onPress={() => open.value = true}>Attach an edit</Button>
      </div>
      {open.value && (
        <EditDialog
          council={council}
          what={what.value}
          id={id.value || undefined}
          collect={(edit, summary) => attached.value = [...attached.value, { edit, summary }]}
          onClose={() => open.value = false}
        />
      )}
    </fieldset>
  );
}

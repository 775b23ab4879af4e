/** The list of edits that the GM attaches to an event or to an answer. */

import { useSignal } from "@preact/signals";
import type { Edit, Kind } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { labelled, named, toggled } from "../../../ui/forms/choices.ts";
import { Choice } from "../../../ui/forms/fields.tsx";
import { describeEdit } from "../state/describe.ts";
import type { CampaignStore } from "../state/store.ts";
import { EditDialog } from "./EditDialog.tsx";
import { FORMS } from "./forms.ts";

/** The unsent edits that are attached to the named form. */
export function attachedTo(store: CampaignStore, form: string) {
  return store.session.stored<Edit[]>(`${form} edits`, []);
}

function choices(store: CampaignStore, what: Kind): [string, string][] {
  if (what !== "note") return named(store.records(what) as Record<string, { name: string }>);
  return Object.entries(store.campaign.notes).map(([id, { title, about, subject }]) => {
    const { name } = store.view[`${about}s`][subject];
    return [id, `${title} of ${name}`];
  });
}

export function Attachments({ store, form }: { store: CampaignStore; form: string }) {
  const [attached, open] = [attachedTo(store, form), useSignal(false)];
  const what = store.session.stored<Kind>(`${form} kind`, "unit");
  const chosen = store.session.stored(`${form} which`, "");
  const id = chosen.value in store.records(what.value) ? chosen.value : "";
  return (
    <fieldset class="stack tight">
      <legend>Edits that go with it</legend>
      {attached.value.map((edit) => (
        <div key={edit} class="row spread">
          {describeEdit(store, edit)}
          <Button
            label={`Take off: ${describeEdit(store, edit)}`}
            onPress={() => attached.value = toggled(attached.value, edit)}
          >
            ✕
          </Button>
        </div>
      ))}
      <div class="row bottom">
        <Choice
          label="Kind"
          value={what.value}
          of={labelled(Object.keys(FORMS) as Kind[])}
          onChange={(kind) => [what.value, chosen.value] = [kind, ""]}
        />
        <Choice
          label="Which"
          value={id}
          of={[["", "A new one"], ...choices(store, what.value)]}
          onChange={(which) => chosen.value = which}
        />
        <Button onPress={() => open.value = true}>Attach an edit</Button>
      </div>
      {open.value && (
        <EditDialog
          store={store}
          what={what.value}
          id={id || undefined}
          attachTo={attached}
          onClose={() => open.value = false}
        />
      )}
    </fieldset>
  );
}

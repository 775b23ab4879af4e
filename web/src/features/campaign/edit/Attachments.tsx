/** Edits that are gathered, to go with an event or an answer. */

import { useSignal } from "@preact/signals";
import type { Edit, Kind } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Choice, named, spelt, toggled } from "../../../ui/forms/fields.tsx";
import type { Council } from "../state/store.ts";
import { describeEdit } from "../state/describe.ts";
import { EditDialog } from "./EditDialog.tsx";
import { FORMS } from "./forms.ts";

/** The unsent edits of the form of that name. */
export function attachedTo(council: Council, form: string) {
  return council.session.kept<Edit[]>(`${form} edits`, []);
}

function choices(council: Council, what: Kind): [string, string][] {
  const { tables: view, campaign } = council;
  if (what !== "note") return named(FORMS[what].table(view) as Record<string, { name: string }>);
  return Object.entries(campaign.notes).map(([id, { title, about, subject }]) => {
    const { name } = FORMS[about].table(view)[subject] as { name: string };
    return [id, `${title} of ${name}`];
  });
}

export function Attachments({ council, form }: { council: Council; form: string }) {
  const [attached, open] = [attachedTo(council, form), useSignal(false)];
  const what = council.session.kept<Kind>(`${form} kind`, "unit");
  const chosen = council.session.kept(`${form} which`, "");
  const id = chosen.value in FORMS[what.value].table(council.tables) ? chosen.value : "";
  return (
    <fieldset class="stack tight">
      <legend>Edits that go with it</legend>
      {attached.value.map((edit) => (
        <div key={edit} class="row spread">
          {describeEdit(council, edit)}
          <Button
            label={`Take off: ${describeEdit(council, edit)}`}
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
          of={spelt(Object.keys(FORMS) as Kind[])}
          onChange={(kind) => [what.value, chosen.value] = [kind, ""]}
        />
        <Choice
          label="Which"
          value={id}
          of={[["", "A new one"], ...choices(council, what.value)]}
          onChange={(which) => chosen.value = which}
        />
        <Button onPress={() => open.value = true}>Attach an edit</Button>
      </div>
      {open.value && (
        <EditDialog
          council={council}
          what={what.value}
          id={id || undefined}
          attachTo={attached}
          onClose={() => open.value = false}
        />
      )}
    </fieldset>
  );
}

/** A button that opens the whole form of one of the draft's records. */

import { useSignal } from "@preact/signals";
import type { Kind } from "../api/types.ts";
import { FORMS } from "../campaign/edit/forms.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Form } from "../ui/fields.tsx";
import type { Json } from "../ui/record.ts";
import { RecordFields } from "../ui/RecordFields.tsx";
import { mended, removed } from "./changes.ts";
import { type Draft, newId } from "./draft.ts";

const BORDERS = ["neighbors", "closed", "bridged"];

interface Props {
  draft: Draft;
  what: Kind;
  id?: string;
  preset?: Json;
  children: string;
}

export function RecordButton({ draft, what, id, preset, children }: Props) {
  const record = useSignal<Json | undefined>(undefined);
  const [form, table] = [FORMS[what], `${what}s` as const];
  const close = () => record.value = undefined;
  const name = String(record.value?.name ?? record.value?.title ?? "");
  const none = what !== "faction" && !Object.keys(draft.doc.factions).length && !id;

  function save() {
    const records = { ...draft.doc[table], [id ?? newId(name)]: record.value };
    draft.set(mended({ ...draft.doc, [table]: records }));
    close();
  }

  return (
    <>
      <Button
        whyNot={none && "Add a faction first."}
        onPress={() =>
          record.value = id ? draft.doc[table][id] : { ...form.blank(draft.doc), ...preset }}
      >
        {children}
      </Button>
      {record.value && (
        <Dialog wide title={id ? `Edit ${what}` : `Add a ${what}`} onClose={close}>
          <Form class="stack" onSubmit={save}>
            <RecordFields
              // Borders have two ends, so they have a tool of their own.
              fields={form.fields(draft.doc, record.value, id).filter(({ path }) =>
                !BORDERS.includes(path)
              )}
              record={record.value}
              onChange={(now) => record.value = now}
            />
            <div class="row end">
              {id && (
                <Button onPress={() => (draft.set(removed(draft.doc, what, id)), close())}>
                  Remove
                </Button>
              )}
              <Button submit look="primary">Save</Button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}

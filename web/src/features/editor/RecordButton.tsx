import { useSignal } from "@preact/signals";
import { slugId } from "../../api/ids.ts";
import type { Kind } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { Confirm, Dialog } from "../../ui/Dialog.tsx";
import { Form } from "../../ui/forms/fields.tsx";
import type { Field, Json } from "../../ui/forms/record.ts";
import { RecordFields } from "../../ui/forms/RecordFields.tsx";
import { FORMS } from "../campaign/edit/forms.ts";
import { repaired } from "./draft/changes.ts";
import type { Draft } from "./draft/draft.ts";
import { merged } from "./draft/merging.ts";
import { consequences, removed } from "./draft/removing.ts";

const BORDERS = ["neighbors", "closed", "bridged"];

interface Props {
  draft: Draft;
  what: Kind;
  id?: string;
  preset?: Json;
}

export function RecordButton({ children, ...props }: Props & { children: string }) {
  const { draft, what, id } = props;
  const isOpen = useSignal(false);
  const none = what !== "faction" && !Object.keys(draft.doc.factions).length && !id;
  return (
    <>
      <Button whyNot={none && "Add a faction first."} onPress={() => isOpen.value = true}>
        {children}
      </Button>
      {isOpen.value && <RecordDialog {...props} onClose={() => isOpen.value = false} />}
    </>
  );
}

/** Hides borders, which have their own tool, and the campaign fields of a unit that has none. */
function applies({ path }: Field, record: Json): boolean {
  return !BORDERS.includes(path) && Boolean(record.campaign || path.split(".")[0] !== "campaign");
}

function RecordDialog({ draft, what, id, preset, onClose }: Props & { onClose(): void }) {
  const { doc } = draft;
  const [form, table] = [FORMS[what], `${what}s` as const];
  const saved: Json = id ? doc[table][id] : { ...form.blank(doc), ...preset };
  const typed = draft.stored<{ was: Json; now: Json } | null>(
    `${what}.${id ?? JSON.stringify(preset)}`,
    null,
  );
  // Merge the typed values into the present record, which another tab may have changed.
  const record = typed.value ? merged(typed.value.was, saved, typed.value.now) : saved;
  const lost = id && consequences(doc, what, id);

  function close() {
    typed.reset();
    onClose();
  }

  function save() {
    const name = String(record.name ?? record.title ?? "");
    draft.set(repaired({ ...doc, [table]: { ...doc[table], [id ?? slugId(name)]: record } }));
    close();
  }

  return (
    <Dialog wide title={id ? `Edit ${what}` : `Add a ${what}`} onClose={close}>
      <Form class="stack" onSubmit={save}>
        <RecordFields
          fields={form.fields(doc, record, id).filter((field) => applies(field, record))}
          record={record}
          onChange={(now) => typed.value = { was: saved, now }}
        />
        <div class="row end">
          {id && (
            <Confirm
              consequence={lost ? `${lost} Undo brings it all back.` : false}
              onConfirm={() => (close(), draft.set(removed(doc, what, id)))}
            >
              Remove
            </Confirm>
          )}
          <Button submit look="primary">Save</Button>
        </div>
      </Form>
    </Dialog>
  );
}

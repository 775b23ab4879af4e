import { entriesWhere } from "../../api/records.ts";
import type { Schemas } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { EditButton } from "./edit/EditDialog.tsx";
import { READERS } from "./glossary.ts";
import type { CampaignStore } from "./state/store.ts";

type Note = Schemas["Note-Output"];

export function Notes(
  { store, about, subject }: { store: CampaignStore } & Pick<Note, "about" | "subject">,
) {
  const { runsGame } = store.session;
  const notes = entriesWhere(
    store.campaign.notes,
    (note) => note.about === about && note.subject === subject,
  );
  return (
    <>
      {notes.map(([id, { title, text, value, seen_by }]) => (
        <div key={id} class="slip" role="group" aria-label={title}>
          <div class="row spread">
            <b>{title}{value !== undefined && `: ${value.toLocaleString()}`}</b>
            <span class="chip">{READERS[seen_by]}</span>
          </div>
          {text && <p class="prose">{text}</p>}
          {runsGame && (
            <div class="row spread">
              {value !== undefined && <Adjust store={store} id={id} />}
              <EditButton store={store} what="note" id={id}>Edit</EditButton>
            </div>
          )}
        </div>
      ))}
      {runsGame && (
        <div class="row">
          <EditButton store={store} what="note" preset={{ about, subject }}>
            Add a note or counter
          </EditButton>
        </div>
      )}
    </>
  );
}

function Adjust({ store, id }: { store: CampaignStore; id: string }) {
  const amount = store.session.stored(`amount ${id}`, "1");
  const add = (sign: number) =>
    store.gm({
      type: "decree",
      edits: [{ type: "change", what: "note", id, add: { value: sign * Number(amount.value) } }],
    });
  return (
    <div class="row">
      <input
        type="number"
        aria-label="Amount"
        value={amount.value}
        onInput={(event) => amount.value = event.currentTarget.value}
      />
      <Button repeats label="Add" onPress={() => add(1)}>+</Button>
      <Button repeats label="Subtract" onPress={() => add(-1)}>−</Button>
    </div>
  );
}

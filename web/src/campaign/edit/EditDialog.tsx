/** Adding, changing or removing one record: at once, in a later cycle, or as part of something. */

import { type Signal, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { library } from "../../api/library.ts";
import type { Edit, Kind } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { Confirm, Dialog } from "../../ui/Dialog.tsx";
import { Choice, Form, named } from "../../ui/fields.tsx";
import { notify } from "../../ui/Notices.tsx";
import { changes, type Json, written } from "../../ui/record.ts";
import { RecordFields } from "../../ui/RecordFields.tsx";
import type { Council } from "../council.ts";
import { FORMS } from "./forms.ts";

const CYCLES_AHEAD = 60;
const GOES_WITH: Partial<Record<Kind, string>> = {
  faction:
    "Its units and champions go too, its provinces become unowned, and its seats stop working.",
  province: "Units in it leave the map.",
};

export interface Target {
  what: Kind;
  /** Without one, a new record. */
  id?: string;
  preset?: Json;
}

export function EditButton(
  { council, children, ...target }: Target & { council: Council; children: string },
) {
  const open = useSignal(false);
  return council.campaign.ended ? null : (
    <>
      <Button onPress={() => open.value = true}>{children}</Button>
      {open.value && (
        <EditDialog
          council={council}
          {...target}
          onClose={() => open.value = false}
        />
      )}
    </>
  );
}

/** The cycle in which something is to happen. Empty for now. */
export function When({ council, cycle }: { council: Council; cycle: Signal<string> }) {
  const later = Array.from(
    { length: CYCLES_AHEAD },
    (_, n) => String(council.campaign.cycle + 1 + n),
  );
  return (
    <Choice
      label="When"
      value={cycle.value}
      of={[["", "Now"], ...later.map((it) => [it, `At the start of cycle ${it}`] as const)]}
      onChange={(it) => cycle.value = it}
    />
  );
}

export async function decree(
  council: Council,
  when: string,
  rest: { edits?: Edit[]; text?: string; to?: "gm" | "everyone" | string[] },
) {
  const done = await council.gm({ type: "decree", cycle: Number(when) || undefined, ...rest });
  if (done && when) notify(`Scheduled for cycle ${when}.`);
  return done;
}

interface Props extends Target {
  council: Council;
  onClose(): void;
  /** Takes the edit, in place of the server. */
  collect?(edit: Edit, summary: string): void;
}

export function EditDialog({ council, what, id, preset = {}, onClose, collect }: Props) {
  const view = council.tables;
  const form = FORMS[what];
  const before = useMemo(
    () =>
      id ? form.table(view)[id] as Json : Object.entries(preset).reduce(
        (it, [path, value]) => written(it, path, value),
        form.blank(view),
      ),
    [],
  );
  const [record, when, type] = [useSignal(before), useSignal(""), useSignal("")];
  const fields = form.fields(view, record.value, id);
  const changed = changes(fields, before, record.value);
  const name = String(record.value.name ?? record.value.title ?? "");

  function startFrom(id: string) {
    const { note: _, campaign, ...sheet } = library().units[id];
    const { faction, campaign: { province } } = record.value as { faction: string; campaign: Json };
    [type.value, record.value] = [id, { ...sheet, faction, campaign: { ...campaign, province } }];
  }

  async function submit(edit: Edit, verb: string) {
    collect?.(edit, `${verb} ${name}`);
    if (collect || await decree(council, when.value, { edits: [edit] })) onClose();
  }

  function save() {
    if (!id) return submit({ type: `add_${what}`, [what]: record.value } as unknown as Edit, "Add");
    const set = Object.fromEntries(changed.filter(([, value]) => value !== undefined));
    const unset = changed.filter(([, value]) => value === undefined).map(([path]) => path);
    submit({ type: "change", what, id, set, unset }, "Change");
  }

  return (
    <Dialog
      wide
      title={id ? `Edit ${before.name ?? before.title}` : `Add a ${what}`}
      onClose={onClose}
    >
      <Form class="stack" onSubmit={save}>
        {what === "unit" && !id && (
          <Choice
            label="Start from a ready type"
            value={type.value}
            of={[...type.value ? [] : [["", "Choose…"] as const], ...named(library().units)]}
            onChange={startFrom}
          />
        )}
        <RecordFields
          key={type.value}
          fields={fields}
          record={record.value}
          onChange={(now) => record.value = tidied(what, now)}
        />
        <div class="row spread bottom">
          {!collect && <When council={council} cycle={when} />}
          <div class="row">
            {id && (
              <Confirm
                consequence={`${name} is taken out of the game, with any notes on it. ${
                  GOES_WITH[what] ?? ""
                }`}
                onConfirm={() => submit({ type: "remove", what, id }, "Remove")}
              >
                Remove
              </Confirm>
            )}
            <Button
              submit
              look="primary"
              whyNot={!!id && !changed.length && "Nothing is changed yet."}
            >
              {collect ? "Attach" : "Save"}
            </Button>
          </div>
        </div>
      </Form>
    </Dialog>
  );
}

/** A border that is taken off is no longer a river either. */
function tidied(what: Kind, record: Json): Json {
  if (what !== "province") return record;
  const { neighbors, closed = [], bridged = [] } = record as Record<string, string[]>;
  const kept = (ids: string[]) => ids.filter((id) => neighbors.includes(id));
  return {
    ...record,
    closed: kept(closed),
    bridged: kept(bridged).filter((id) => !closed.includes(id)),
  };
}

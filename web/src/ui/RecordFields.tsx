import { useSignal } from "@preact/signals";
import { randomKey } from "../api/client.ts";
import { titled } from "../words.ts";
import { Button } from "./Button.tsx";
import { Check, Choice, toggled } from "./fields.tsx";
import { type Field, type Json, number, read, written } from "./record.ts";

interface Props {
  record: Json;
  onChange(record: Json): void;
}

export function RecordFields({ fields, ...props }: Props & { fields: Field[] }) {
  return (
    <div class="fields">
      {fields.map((field) => <Input key={field.path + field.label} field={field} {...props} />)}
    </div>
  );
}

function Input({ field, record, onChange }: Props & { field: Field }) {
  const value = read(record, field.path);
  const set = (now: unknown) => onChange(written(record, field.path, now));
  const { label } = field;

  switch (field.is) {
    case "check":
      return <Check checked={Boolean(value)} onChange={set}>{label}</Check>;
    case "choice":
      return (
        <Choice
          label={label}
          value={String(value ?? "")}
          of={field.none ? [["", field.none], ...field.of] : field.of}
          onChange={(id) => set(id || undefined)}
        />
      );
    case "choices":
      return <Several {...field} chosen={(value ?? []) as string[]} onChange={set} />;
    case "figures":
      return <FigureTable label={label} table={value as Record<string, number>} onChange={set} />;
    case "rows":
      return <Rows field={field} rows={(value ?? {}) as Record<string, Json>} onChange={set} />;
    case "section":
      return (
        <details class="whole">
          <summary>{label}</summary>
          {field.blank && (
            <Check
              checked={Boolean(value)}
              onChange={(on) => set(on ? field.blank : undefined)}
            >
              Has {label.toLowerCase()}
            </Check>
          )}
          {(value || !field.blank) && (
            <RecordFields fields={field.fields} {...{ record, onChange }} />
          )}
        </details>
      );
    case "prose":
      return (
        <label class="whole">
          {label}
          <textarea
            rows={3}
            defaultValue={String(value ?? "")}
            onInput={(event) => set(event.currentTarget.value)}
          />
        </label>
      );
    case "words":
      return (
        <label class="broad">
          {label}, with commas between
          <input
            defaultValue={(value as string[] | undefined)?.join(", ")}
            onInput={(event) =>
              set(event.currentTarget.value.split(",").map((it) => it.trim()).filter(Boolean))}
          />
        </label>
      );
  }

  const common = {
    required: !field.optional,
    defaultValue: String(value ?? ""),
    onInput({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) {
      set(value === "" ? undefined : field.is === "number" ? Number(value) : value);
    },
  };
  return (
    <label class={field.path === "name" ? "broad" : undefined}>
      {label}
      {field.is === "number"
        ? <input type="number" {...common} />
        : field.is === "colour"
        ? <input type="color" {...common} />
        : <input {...common} />}
    </label>
  );
}

function Several({ label, of, chosen, onChange }: Extract<Field, { is: "choices" }> & {
  chosen: string[];
  onChange(chosen: string[]): void;
}) {
  return (
    <div class="whole row" role="group" aria-label={label}>
      <span>{label}:</span>
      {of.filter(([id]) => chosen.includes(id)).map(([id, name]) => (
        <Button
          key={id}
          label={`Take off ${name}`}
          onPress={() => onChange(toggled(chosen, id))}
        >
          {name} ✕
        </Button>
      ))}
      <select
        class="adds"
        aria-label={`Add to ${label}`}
        value=""
        onChange={({ currentTarget }) => onChange(toggled(chosen, currentTarget.value, true))}
      >
        <option value="" disabled>Add…</option>
        {of.filter(([id]) => !chosen.includes(id)).map(([id, name]) => (
          <option key={id} value={id}>{name}</option>
        ))}
      </select>
    </div>
  );
}

/** A figure for each of some names, to which more names can be added. */
function FigureTable({ label, table, onChange }: {
  label: string;
  table: Record<string, number>;
  onChange(table: Json): void;
}) {
  const name = useSignal("");
  const id = name.value.trim().toLowerCase().replaceAll(/[^a-z0-9]+/g, "_").replace(/^_/, "");
  const rows = Object.keys(table).map((path) => number(path, titled(path)));
  return (
    <fieldset class="whole stack">
      <legend>{label}</legend>
      <RecordFields
        fields={rows}
        record={table}
        onChange={(now) => onChange({ ...table, ...now })}
      />
      <div class="row adds">
        <input
          aria-label={`A new row of ${label}`}
          placeholder="Another kind"
          value={name}
          onInput={(event) => name.value = event.currentTarget.value}
        />
        <Button
          whyNot={!id && "Type its name first, in the letters A to Z."}
          onPress={() => {
            onChange({ ...table, [id]: table[id] ?? 1 });
            name.value = "";
          }}
        >
          Add
        </Button>
      </div>
    </fieldset>
  );
}

function Rows({ field, rows, onChange }: {
  field: Extract<Field, { is: "rows" }>;
  rows: Record<string, Json>;
  onChange(rows: unknown): void;
}) {
  const put = (now: Json) => onChange(field.keyed ? now : Object.values(now));
  const count = Object.keys(rows).length;
  return (
    <div class="whole stack">
      {Object.entries(rows).map(([id, row]) => (
        // The count is in the key, so that fields are filled afresh when rows shift.
        <fieldset key={`${id} of ${count}`} class="stack">
          <legend>{field.label}</legend>
          <RecordFields
            fields={field.fields}
            record={row}
            onChange={(now) => put({ ...rows, [id]: now })}
          />
          <div class="row end adds">
            <Button onPress={() => put(written({ ...rows }, id, undefined))}>Take this off</Button>
          </div>
        </fieldset>
      ))}
      <div class="row adds">
        <Button onPress={() => put({ ...rows, [field.keyed ? randomKey() : count]: field.blank })}>
          Add {field.label.toLowerCase()}
        </Button>
      </div>
    </div>
  );
}

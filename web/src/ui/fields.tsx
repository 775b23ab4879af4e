import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { titled } from "../words.ts";
import { Button } from "./Button.tsx";

interface CheckProps {
  checked: boolean;
  onChange(checked: boolean): void;
  hint?: string;
  children: ComponentChildren;
}

export function Check({ checked, onChange, hint, children }: CheckProps) {
  return (
    <label class="check" title={hint}>
      <input
        type="checkbox"
        checked={checked}
        onChange={(e) => onChange(e.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export function toggled<T>(items: readonly T[], item: T, present = !items.includes(item)): T[] {
  const others = items.filter((other) => other !== item);
  return present ? [...others, item] : others;
}

export function Form({ onSubmit, children, ...rest }: {
  onSubmit(): void;
  children: ComponentChildren;
  class?: string;
}) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

/** A number that follows the game until someone types in it. */
export function SetNumber({ label, value, min = 0, max, onSet }: {
  label: string;
  value: number;
  min?: number;
  max: number;
  onSet(value: number): void;
}) {
  const typed = useSignal<string | undefined>(undefined);
  return (
    <Form
      class="row"
      onSubmit={() => {
        onSet(Number(typed.value ?? value));
        typed.value = undefined;
      }}
    >
      <label class="inline">
        {label}
        <input
          type="number"
          required
          min={min}
          max={max}
          value={typed.value ?? value}
          onInput={(event) => typed.value = event.currentTarget.value}
        />
      </label>
      <Button submit whyNot={typed.value === undefined && "Type the new figure first."}>Set</Button>
    </Form>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  /** Each value, and its name. */
  of: readonly (readonly [T, string])[];
  onChange(value: T): void;
}

export function Choice<T extends string>({ label, value, of, onChange }: ChoiceProps<T>) {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {of.map(([id, name]) => <option key={id} value={id}>{name}</option>)}
      </select>
    </label>
  );
}

/** The name of something. */
export function NameField({ label, value, onChange }: {
  label: string;
  value: string;
  onChange(value: string): void;
}) {
  return (
    <label>
      {label}
      <input
        required
        maxLength={80}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Prose({ label, text, rows = 2, required = true }: {
  label: string;
  text: Signal<string>;
  rows?: number;
  required?: boolean;
}) {
  return (
    <label>
      {label}
      <textarea
        required={required}
        rows={rows}
        value={text}
        onInput={(event) => text.value = event.currentTarget.value}
      />
    </label>
  );
}

export function Amount({ label, number, min, max }: {
  label: string;
  number: Signal<number>;
  min?: number;
  max?: number;
}) {
  return (
    <label>
      {label}
      <input
        type="number"
        required
        {...{ min, max }}
        defaultValue={number.peek()}
        onInput={(event) => number.value = event.currentTarget.valueAsNumber}
      />
    </label>
  );
}

/** The records of a table as choices, by name. */
export function named(table: Record<string, { name: string }>): [string, string][] {
  const choices = Object.entries(table).map(([id, { name }]): [string, string] => [id, name]);
  return choices.sort((a, b) => a[1].localeCompare(b[1]));
}

export function Figures({ of }: { of: (string | number)[][] }) {
  return (
    <dl class="figures">
      {of.map(([name, figure]) => (
        <div key={name} class={figure === "0%" ? "nil" : undefined}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function spelt<T extends string>(ids: readonly T[]): [T, string][] {
  return ids.map((id) => [id, titled(id)]);
}

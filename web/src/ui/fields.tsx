import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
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
export function SetNumber({ label, value, max, onSet }: {
  label: string;
  value: number;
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
          min={0}
          max={max}
          value={typed.value ?? value}
          onInput={(event) => typed.value = event.currentTarget.value}
        />
      </label>
      <Button submit whyNot={typed.value === undefined && "Type the new figure first."}>Set</Button>
    </Form>
  );
}

import { Button } from "../../ui/Button.tsx";
import { Form } from "../../ui/forms/fields.tsx";
import type { Stored } from "../../ui/stored.ts";

interface Props {
  name: string;
  saved?: string;
  /** The unsaved id, or null if nothing was typed. An empty one removes the saved id. */
  typed: Stored<string | null>;
  onSave(typed: Stored<string | null>): void;
}

export function ChatIdField({ name, saved, typed, onSave }: Props) {
  return (
    <Form class="set-field" onSubmit={() => onSave(typed)}>
      <label>
        {name}
        <input
          autocomplete="off"
          placeholder="Not mentioned"
          pattern="\s*([0-9]{1,19}|[UW][A-Z0-9]{2,20})\s*"
          title="Not their name, but an id: all digits on Discord, or like U024BE7LH on Slack."
          value={typed.value ?? saved ?? ""}
          onInput={(event) => typed.value = event.currentTarget.value}
        />
      </label>
      <Button submit whyNot={typed.value === null && "Change the id first."}>Save</Button>
    </Form>
  );
}

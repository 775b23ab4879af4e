import { useSignal } from "@preact/signals";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/fields.tsx";

interface Props {
  name: string;
  saved?: string;
  /** An empty id takes the saved one away. It gives something if it was saved. */
  onSave(id: string): Promise<unknown>;
}

export function ChatIdField({ name, saved, onSave }: Props) {
  const typed = useSignal<string | undefined>(undefined);

  async function save() {
    if (await onSave(typed.value!.trim())) typed.value = undefined;
  }

  return (
    <Form onSubmit={save}>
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
      <Button submit whyNot={typed.value === undefined && "Change the id first."}>Save</Button>
    </Form>
  );
}

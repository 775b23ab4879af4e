import { useSignal } from "@preact/signals";
import type { View } from "../api/types.ts";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/fields.tsx";
import { notify } from "../ui/Notices.tsx";
import { changes, type Json, written } from "../ui/record.ts";
import { RuleFields, ruleFields } from "./RuleFields.tsx";
import type { Session } from "./session.ts";

export function RulesPage({ session }: { session: Session }) {
  const { view } = session;
  const editable = session.runsGame;
  const edit = useSignal<{ from: Json; to: Json } | undefined>(undefined);
  const rules = (edit.value?.to ?? view.rules) as View["rules"];
  const form = { rules, champions: view.champions, hasMap: Boolean(view.campaign) };
  const fields = Object.values(ruleFields(form)).flat();
  const changed = edit.value ? changes(fields, edit.value.from, edit.value.to) : [];

  async function save() {
    const body = changed.reduce(
      (patch, [path, value]) =>
        written(patch, path, value ?? (path.includes("allowances") ? 0 : null)),
      {},
    );
    const saved = await session.send("PATCH /rules", { what: "Change the house rules", body });
    if (!saved) return;
    edit.value = undefined;
    notify("The house rules are changed.");
  }

  return (
    <main class="scrolls" tabindex={editable ? undefined : 0}>
      <Form class="sheet" onSubmit={save}>
        <h2>House rules</h2>
        <p>
          {editable
            ? "A change holds from now on, and everyone is told of it."
            : "The GM sets these."}
        </p>
        <fieldset key={editable || JSON.stringify(rules)} class="plain stack" disabled={!editable}>
          <RuleFields
            {...form}
            onChange={(to) => edit.value = { from: edit.value?.from ?? view.rules, to }}
          />
        </fieldset>
        {editable && (
          <div class="row end foot">
            <Button submit look="primary" whyNot={!changed.length && "Nothing is changed yet."}>
              Save the house rules
            </Button>
          </div>
        )}
      </Form>
    </main>
  );
}

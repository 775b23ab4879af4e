import { useSignal } from "@preact/signals";
import type { SideName } from "../../api/types.ts";
import { FormButton } from "../../ui/Dialog.tsx";
import { named } from "../../ui/fields.tsx";
import type { Field, Json } from "../../ui/record.ts";
import { RecordFields } from "../../ui/RecordFields.tsx";
import type { Table } from "../table.ts";

export function Allow({ table, side }: { table: Table; side: SideName }) {
  const { structures, traps } = table.view.rules.battle;
  const allowed = useSignal<Json>(table.battle.sides[side].preparation);
  const fields = named({ ...structures, ...traps }).map(([path, label]): Field => ({
    is: "number",
    optional: true,
    path,
    label,
  }));
  return (
    <FormButton
      label="Allow preparation"
      verb="Allow"
      onSubmit={() =>
        table.send({ type: "arrange", side, preparation: allowed.value as Record<string, number> })}
    >
      <p>How many of each {table.sideName(side)} may put on the field before anyone deploys.</p>
      <RecordFields
        fields={fields}
        record={allowed.value}
        onChange={(now) => allowed.value = now}
      />
    </FormButton>
  );
}

/** A skill check: rolled now, or made a condition of an action. */

import { useSignal } from "@preact/signals";
import { CHECKED_ACTIONS, type CheckedAction, SKILLS } from "../../api/enums.ts";
import { FormButton } from "../../ui/Dialog.tsx";
import { Amount, Check, Choice, spelt } from "../../ui/fields.tsx";
import { notify } from "../../ui/Notices.tsx";
import { titled } from "../../words.ts";
import type { Council } from "../council.ts";

export function CheckButton({ council, units }: { council: Council; units: string[] }) {
  const [chosen, skill, dc] = [useSignal(""), useSignal(SKILLS[0]), useSignal(10)];
  const [edge, secret] = [useSignal<"" | "advantage" | "disadvantage">(""), useSignal(false)];
  const action = useSignal<CheckedAction | "">("");
  const unit = chosen.value || units[0];

  async function call() {
    const required = { skill: skill.value, dc: dc.value, edge: edge.value || undefined };
    if (action.value) {
      return council.gm({
        type: "require_check",
        cycle: council.campaign.cycle,
        unit,
        action: action.value,
        required,
      });
    }
    const rolled = await council.gm({ type: "check", unit, secret: secret.value, ...required });
    if (rolled) notify(council.session.events.value.findLast((it) => it.type === "check")!.text);
    return rolled;
  }

  return (
    <FormButton label="Skill check" verb={action.value ? "Require it" : "Roll"} onSubmit={call}>
      <div class="row">
        <Choice
          label="Unit"
          value={unit}
          of={units.map((id) => [id, council.unitName(id)])}
          onChange={(id) =>
            chosen.value = id}
        />
        <Choice
          label="Skill"
          value={skill.value}
          of={SKILLS.map((
            it,
          ) => [it, `${titled(it)} (${council.formation(unit).skills?.[it] ?? 0})`])}
          onChange={(it) =>
            skill.value = it}
        />
        <Amount label="DC" number={dc} min={0} max={99} />
        <Choice
          label="Roll"
          value={edge.value}
          of={[["", "Plain"], ...spelt(["advantage", "disadvantage"] as const)]}
          onChange={(it) =>
            edge.value = it}
        />
      </div>
      {council.isPlanning && (
        <Choice
          label="When"
          value={action.value}
          of={[
            ["", "Now"],
            ...CHECKED_ACTIONS.map((it) =>
              [it, `In Execution, for its ${titled(it)} to succeed`] as const
            ),
          ]}
          onChange={(it) => action.value = it}
        />
      )}
      {!action.value && (
        <Check
          checked={secret.value}
          onChange={(on) => secret.value = on}
        >
          Keep it from the faction
        </Check>
      )}
    </FormButton>
  );
}

/** A skill check: rolled now, or made a condition of an action. */

import { CHECKED_ACTIONS, type CheckedAction, SKILLS } from "../../../api/enums.ts";
import { FormButton } from "../../../ui/Dialog.tsx";
import { Amount, Check, Choice, spelt } from "../../../ui/forms/fields.tsx";
import { notify } from "../../../ui/Toast.tsx";
import { titled } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";

/** `form` names the place where it stands, under which its unsent values are kept. */
export function CheckButton(
  { council, form, units }: { council: Council; form: string; units: string[] },
) {
  const kept = <T,>(field: string, initial: T) =>
    council.session.kept(`check ${form} ${field}`, initial);
  const [chosen, skill, dc] = [kept("unit", ""), kept("skill", SKILLS[0]), kept("dc", 10)];
  const edge = kept<"" | "advantage" | "disadvantage">("edge", "");
  const [secret, when] = [kept("secret", false), kept<CheckedAction | "">("when", "")];
  const sending = { spends: [chosen, skill, dc, edge, secret, when] };
  const unit = units.includes(chosen.value) ? chosen.value : units[0];
  const action = council.isPlanning ? when.value : "";

  async function call() {
    const required = { skill: skill.value, dc: dc.value, edge: edge.value || undefined };
    if (action) {
      const { cycle } = council.campaign;
      return council.gm({ type: "require_check", cycle, unit, action, required }, sending);
    }
    const rolled = await council.gm(
      { type: "check", unit, secret: secret.value, ...required },
      sending,
    );
    if (rolled) notify(council.session.events.value.findLast((it) => it.type === "check")!.text);
    return rolled;
  }

  return unit === undefined
    ? null
    : (
      <FormButton label="Skill check" verb={action ? "Require it" : "Roll"} onSubmit={call}>
        <div class="row">
          <Choice
            label="Unit"
            value={unit}
            of={units.map((id) => [id, council.unitName(id)])}
            onChange={(id) => chosen.value = id}
          />
          <Choice
            label="Skill"
            value={skill.value}
            of={SKILLS.map((
              it,
            ) => [it, `${titled(it)} (${council.formation(unit).skills?.[it] ?? 0})`])}
            onChange={(it) => skill.value = it}
          />
          <Amount label="DC" number={dc} min={0} max={99} />
          <Choice
            label="Roll"
            value={edge.value}
            of={[["", "Plain"], ...spelt(["advantage", "disadvantage"] as const)]}
            onChange={(it) => edge.value = it}
          />
        </div>
        {council.isPlanning && (
          <Choice
            label="When"
            value={action}
            of={[
              ["", "Now"],
              ...CHECKED_ACTIONS.map((it) =>
                [it, `In Execution, for its ${titled(it)} to succeed`] as const
              ),
            ]}
            onChange={(it) => when.value = it}
          />
        )}
        {!action && (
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

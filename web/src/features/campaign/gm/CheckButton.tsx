/** The GM's form for a skill check: rolled now, or required for an action to succeed. */

import { CHECKED_ACTIONS, type CheckedAction, SKILLS } from "../../../api/enums.ts";
import { FormButton } from "../../../ui/Dialog.tsx";
import { labelled } from "../../../ui/forms/choices.ts";
import { Amount, bound, Check, Choice } from "../../../ui/forms/fields.tsx";
import { notify } from "../../../ui/Toast.tsx";
import { titled } from "../../../ui/words.ts";
import type { CampaignStore } from "../state/store.ts";

/** `form` is a name for this button, under which its unsent values are stored. */
export function CheckButton(
  { store, form, units }: { store: CampaignStore; form: string; units: string[] },
) {
  const stored = <T,>(field: string, initial: T) =>
    store.session.stored(`check ${form} ${field}`, initial);
  const [chosen, skill, dc] = [stored("unit", ""), stored("skill", SKILLS[0]), stored("dc", 10)];
  const edge = stored<"" | "advantage" | "disadvantage">("edge", "");
  const [secret, when] = [stored("secret", false), stored<CheckedAction | "">("when", "")];
  const sending = { resets: [chosen, skill, dc, edge, secret, when] };
  const unit = units.includes(chosen.value) ? chosen.value : units[0];
  const action = store.isPlanning ? when.value : "";

  async function call() {
    const required = { skill: skill.value, dc: dc.value, edge: edge.value || undefined };
    if (action) {
      const { cycle } = store.campaign;
      return store.gm({ type: "require_check", cycle, unit, action, required }, sending);
    }
    const rolled = await store.gm(
      { type: "check", unit, secret: secret.value, ...required },
      sending,
    );
    if (rolled) {
      notify(store.session.log.events.value.findLast((event) => event.type === "check")!.text);
    }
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
            of={units.map((id) => [id, store.unitName(id)])}
            onChange={(id) => chosen.value = id}
          />
          <Choice
            label="Skill"
            {...bound(skill)}
            of={SKILLS.map((
              name,
            ) => [name, `${titled(name)} (${store.formation(unit).skills?.[name] ?? 0})`])}
          />
          <Amount label="DC" number={dc} min={0} max={99} />
          <Choice
            label="Roll"
            {...bound(edge)}
            of={[["", "Plain"], ...labelled(["advantage", "disadvantage"] as const)]}
          />
        </div>
        {store.isPlanning && (
          <Choice
            label="When"
            value={action}
            of={[
              ["", "Now"],
              ...CHECKED_ACTIONS.map((type) =>
                [type, `In Execution, for its ${titled(type)} to succeed`] as const
              ),
            ]}
            onChange={(picked) => when.value = picked}
          />
        )}
        {!action && (
          <Check checked={secret.value} onChange={(on) => secret.value = on}>
            Keep it from the faction
          </Check>
        )}
      </FormButton>
    );
}

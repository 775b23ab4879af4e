/** What the GM can do to a unit: edit it, call a check, train it, reveal it. */

import { useSignal } from "@preact/signals";
import type { Schemas } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { FormButton } from "../../ui/Dialog.tsx";
import { Amount, Check, Choice, named, spelt } from "../../ui/fields.tsx";
import { notify } from "../../ui/Notices.tsx";
import { titled } from "../../words.ts";
import type { Council } from "../council.ts";
import { decree, EditButton, When } from "../edit/EditDialog.tsx";
import { SKILLS } from "../glossary.ts";

type Action = Schemas["RequireCheck"]["action"];

const NON_COMBAT: Action[] = [
  "dig_in",
  "entrench",
  "recon",
  "hide",
  "build",
  "recover",
  "transfer",
  "rally",
  "special",
];

export function UnitTools({ council, id }: { council: Council; id: string }) {
  const { cycle, ended, required_checks } = council.campaign;
  return ended ? null : (
    <>
      {Object.entries(required_checks[id] ?? {}).map(([action, { skill, dc }]) => (
        <div key={action} class="slip row spread">
          {titled(action)} needs {titled(skill)} against {dc}.
          <Button
            whyNot={!council.isPlanning && "It has been rolled."}
            onPress={() =>
              council.gm({ type: "require_check", cycle, unit: id, action: action as Action })}
          >
            Drop
          </Button>
        </div>
      ))}
      <div class="row">
        <EditButton council={council} what="unit" id={id}>Edit</EditButton>
        <CheckButton council={council} units={[id]} />
        <TrainButton council={council} id={id} />
        <RevealButton council={council} what="unit" id={id} />
      </div>
    </>
  );
}

export function CheckButton({ council, units }: { council: Council; units: string[] }) {
  const [chosen, skill, dc] = [useSignal(""), useSignal(SKILLS[0]), useSignal(10)];
  const [edge, secret] = [useSignal<"" | "advantage" | "disadvantage">(""), useSignal(false)];
  const action = useSignal<Action | "">("");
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
            ...NON_COMBAT.map((it) =>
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

function TrainButton({ council, id }: { council: Council; id: string }) {
  const [skill, when] = [useSignal(SKILLS[0]), useSignal(String(council.campaign.cycle + 1))];
  const train = () =>
    decree(council, when.value, {
      edits: [{ type: "change", what: "unit", id, add: { [`campaign.skills.${skill.value}`]: 1 } }],
      text: `${council.unitName(id)} finished training in ${titled(skill.value)}.`,
      to: [council.view.units[id].faction],
    });
  return (
    <FormButton label="Train" verb="Train" onSubmit={train}>
      <div class="row">
        <Choice
          label="+1 to"
          value={skill.value}
          of={spelt(SKILLS)}
          onChange={(it) => skill.value = it}
        />
        <When council={council} cycle={when} />
      </div>
    </FormButton>
  );
}

export function RevealButton(
  { council, what, id }: { council: Council; what: "unit" | "province"; id: string },
) {
  const to = useSignal("");
  const reveal = () =>
    decree(council, "", { edits: [{ type: "reveal", what, id, to: to.value || undefined }] });
  return (
    <FormButton label="Reveal" verb="Reveal" onSubmit={reveal}>
      <p>
        {what === "unit" ? "Its place and sheet show" : "All units there show"}{" "}
        until the next Execution.
      </p>
      <Choice
        label="To"
        value={to.value}
        of={[["", "Everyone"], ...named(council.view.factions)]}
        onChange={(it) => to.value = it}
      />
    </FormButton>
  );
}

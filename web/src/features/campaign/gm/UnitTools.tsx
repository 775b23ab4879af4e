/** What the GM can do to a unit: edit it, call a check, train it, reveal it. */

import { type CheckedAction, SKILLS } from "../../../api/enums.ts";
import { Button } from "../../../ui/Button.tsx";
import { FormButton } from "../../../ui/Dialog.tsx";
import { Choice, named, spelt } from "../../../ui/forms/fields.tsx";
import { titled } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";
import { EditButton } from "../edit/EditDialog.tsx";
import { decree, When } from "../edit/scheduling.tsx";
import { CheckButton } from "./CheckButton.tsx";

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
              council.gm({
                type: "require_check",
                cycle,
                unit: id,
                action: action as CheckedAction,
              })}
          >
            Drop
          </Button>
        </div>
      ))}
      <div class="row">
        <EditButton council={council} what="unit" id={id}>Edit</EditButton>
        <CheckButton council={council} form={`unit ${id}`} units={[id]} />
        {!council.formation(id).fate && <TrainButton council={council} id={id} />}
        <RevealButton council={council} what="unit" id={id} />
      </div>
    </>
  );
}

function TrainButton({ council, id }: { council: Council; id: string }) {
  const { session, campaign: { cycle } } = council;
  const skill = session.kept(`train ${id}`, SKILLS[0]);
  const when = session.kept(`train ${id} in cycle ${cycle}`, String(cycle + 1));
  const train = () =>
    decree(council, when.value, {
      edits: [{ type: "change", what: "unit", id, add: { [`campaign.skills.${skill.value}`]: 1 } }],
      text: `${council.unitName(id)} finished training in ${titled(skill.value)}.`,
      to: [council.view.units[id].faction],
    }, { what: `Train ${council.unitName(id)} in ${titled(skill.value)}`, spends: [skill, when] });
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
  const to = council.session.kept(`reveal ${what} ${id}`, "");
  const reveal = () =>
    decree(council, "", { edits: [{ type: "reveal", what, id, to: to.value || undefined }] }, {
      spends: [to],
    });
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

import { useSignal } from "@preact/signals";
import type { Actor, Player, View } from "../api/types.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Check, Choice, Form, named, NameField, toggled } from "../ui/fields.tsx";

const ROLES: [Actor["role"], string][] = [
  ["champion", "One or more champions"],
  ["faction", "A whole faction"],
  ["spectator", "Nothing: only watches"],
  ["gm", "Everything: a GM"],
];

interface Props {
  view: View;
  seat?: Player;
  onSave(actor: Actor): void;
  onClose(): void;
}

export function SeatDialog({ view, seat, onSave, onClose }: Props) {
  const name = useSignal(seat?.name ?? "");
  const role = useSignal(seat?.role ?? "champion");
  const chosenFaction = useSignal(seat?.faction ?? "");
  const champions = useSignal(seat?.champions ?? []);
  const readOnly = useSignal(seat?.read_only ?? false);
  const watches = role.value === "spectator";
  const factions = named(view.factions);
  const faction = chosenFaction.value || (watches ? "" : Object.keys(view.factions)[0]);
  const ofFaction = Object.entries(view.champions).filter(([, it]) => it.faction === faction);
  const played = ofFaction.map(([id]) => id).filter((id) => champions.value.includes(id));

  const save = () =>
    onSave({
      name: name.value,
      role: role.value,
      faction: role.value === "gm" ? undefined : faction || undefined,
      champions: role.value === "champion" ? played : [],
      computer: Boolean(seat?.computer) && !watches && role.value !== "gm" && !readOnly.value,
      read_only: readOnly.value && !watches,
    });

  return (
    <Dialog title={seat ? `Edit ${seat.name}` : "Add a seat"} onClose={onClose}>
      <Form class="stack" onSubmit={save}>
        <NameField
          label="Name, as the log will show it"
          value={name.value}
          onChange={(it) => name.value = it}
        />
        <Choice label="Commands" value={role.value} of={ROLES} onChange={(it) => role.value = it} />
        {role.value !== "gm" && (
          <Choice
            label={watches ? "Sees" : "Faction"}
            value={faction}
            of={watches ? [["", "Only what is public"], ...factions] : factions}
            onChange={(it) => chosenFaction.value = it}
          />
        )}
        {role.value === "champion" && (
          <fieldset class="stack tight">
            <legend>Champions</legend>
            {ofFaction.map(([id, champion]) => (
              <Check
                key={id}
                checked={played.includes(id)}
                onChange={(on) => champions.value = toggled(champions.value, id, on)}
              >
                {champion.name}
              </Check>
            ))}
            {ofFaction.length === 0 && <p class="muted">This faction has none.</p>}
          </fieldset>
        )}
        {seat?.id !== "gm" && !watches && (
          <Check
            checked={readOnly.value}
            onChange={(on) => readOnly.value = on}
          >
            Read-only: it can look, but change nothing
          </Check>
        )}
        <div class="row end">
          <Button
            submit
            look="primary"
            whyNot={role.value === "champion" && !played.length && "Tick at least one champion."}
          >
            {seat ? "Save" : "Add, and make its link"}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

import { useSignal } from "@preact/signals";
import type { Actor, Player, View } from "../api/types.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Check, Form, toggled } from "../ui/fields.tsx";

const ROLES: Record<Actor["role"], string> = {
  champion: "One or more champions",
  faction: "A whole faction",
  spectator: "Nothing: only watches",
  gm: "Everything: a GM",
};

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
      read_only: readOnly.value,
    });

  return (
    <Dialog title={seat ? `Edit ${seat.name}` : "Add a seat"} onClose={onClose}>
      <Form class="stack" onSubmit={save}>
        <label>
          Name, as the log will show it
          <input
            required
            autofocus
            maxLength={80}
            value={name}
            onInput={(event) => name.value = event.currentTarget.value}
          />
        </label>
        <label>
          Commands
          <select
            value={role}
            onChange={(event) => role.value = event.currentTarget.value as Actor["role"]}
          >
            {Object.entries(ROLES).map(([id, text]) => <option key={id} value={id}>{text}</option>)}
          </select>
        </label>
        {role.value !== "gm" && (
          <label>
            {watches ? "Sees" : "Faction"}
            <select
              value={faction}
              onChange={(event) => chosenFaction.value = event.currentTarget.value}
            >
              {watches && <option value="">Only what is public</option>}
              {Object.entries(view.factions).map(([id, it]) => (
                <option key={id} value={id}>{it.name}</option>
              ))}
            </select>
          </label>
        )}
        {role.value === "champion" && ofFaction.map(([id, champion]) => (
          <Check
            key={id}
            checked={played.includes(id)}
            onChange={(on) => champions.value = toggled(champions.value, id, on)}
          >
            {champion.name}
          </Check>
        ))}
        {seat?.id !== "gm" && (
          <Check
            checked={readOnly.value}
            onChange={(on) => readOnly.value = on}
          >
            Read-only: sees all that this seat sees, and can change nothing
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

import { useSignal } from "@preact/signals";
import type { View } from "../api/types.ts";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/fields.tsx";
import { notify } from "../ui/Notices.tsx";
import { changes, type Field, type Json, written } from "../ui/record.ts";
import { RecordFields } from "../ui/RecordFields.tsx";
import { titled } from "../words.ts";
import type { Session } from "./session.ts";

const number = (path: string, label: string): Field => ({ is: "number", path, label });

function campaignFields({ campaign }: View["rules"]): Field[] {
  return [
    { is: "text", path: "campaign.cycle_length", label: "A cycle lasts" },
    number("campaign.cp", "CP a cycle"),
    number("campaign.morale_dc", "Morale DC"),
    number("campaign.crowding_penalty", "Crowding penalty"),
    { is: "check", path: "campaign.fog", label: "Fog of war" },
    { is: "check", path: "campaign.supply_penalties", label: "Supply penalties" },
    {
      is: "choices",
      path: "campaign.hiding_terrain",
      label: "Units can hide in",
      of: Object.keys(campaign.cover).map((id) => [id, titled(id)]),
    },
    { is: "figures", path: "campaign.cover", label: "Cover, by terrain" },
    { is: "figures", path: "campaign.projects", label: "Work, by project" },
    {
      is: "section",
      path: "campaign.costs",
      label: "CP, by action",
      fields: Object.keys(campaign.costs).map((id) => number(`campaign.costs.${id}`, titled(id))),
    },
  ];
}

function battleFields({ battle }: View["rules"]): Field[] {
  return [
    number("battle.morale_dc", "Morale DC in battle"),
    number("battle.champion_hp", "A champion's HP"),
    number("battle.quiet_rounds", "Quiet rounds to a prompt"),
    {
      is: "section",
      path: "battle.conditions",
      label: "Conditions",
      fields: Object.entries(battle.conditions).flatMap(([id, effect]) =>
        Object.keys(effect).map((stat) =>
          number(`battle.conditions.${id}.${stat}`, `${titled(id)}: ${stat}`)
        )
      ),
    },
  ];
}

export function RulesPage({ session }: { session: Session }) {
  const { api, game, view, isGm } = session;
  const edit = useSignal<{ from: Json; to: Json } | undefined>(undefined);
  const rules = (edit.value?.to ?? view.rules) as View["rules"];
  const parts = { Campaign: view.campaign && campaignFields(rules), Battles: battleFields(rules) };
  const fields = Object.values(parts).flatMap((it) => it ?? []);
  const changed = edit.value ? changes(fields, edit.value.from, edit.value.to) : [];

  async function save() {
    const body = changed.reduce((patch, [path, value]) => written(patch, path, value ?? null), {});
    const saved = await session.write((params) =>
      api.PATCH("/api/games/{game}/rules", { params: { ...params, path: { game } }, body })
    );
    if (!saved) return;
    edit.value = undefined;
    notify("The house rules are changed.");
  }

  return (
    <main class="scrolls">
      <Form class="sheet" onSubmit={save}>
        <h2>House rules</h2>
        <p>
          {isGm ? "A change holds from now on, and everyone is told of it." : "The GM sets these."}
        </p>
        {Object.entries(parts).map(([name, fields]) =>
          fields && (
            <fieldset
              key={isGm ? name : name + JSON.stringify(rules)}
              class="plain stack"
              disabled={!isGm}
            >
              <h3>{name}</h3>
              <RecordFields
                fields={fields}
                record={rules}
                onChange={(to) => edit.value = { from: edit.value?.from ?? view.rules, to }}
              />
            </fieldset>
          )
        )}
        {isGm && (
          <div class="row end">
            <Button submit look="primary" whyNot={!changed.length && "Nothing is changed yet."}>
              Save the house rules
            </Button>
          </div>
        )}
      </Form>
    </main>
  );
}

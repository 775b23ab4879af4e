/** The house rules as a form. */

import { ACTION_EFFECTS, ACTION_TARGETS } from "../api/enums.ts";
import type { View } from "../api/types.ts";
import { named, spelt } from "../ui/fields.tsx";
import type { Typing } from "../ui/inputs.tsx";
import {
  check,
  choice,
  type Field,
  type Json,
  NAME,
  number,
  optional,
  text,
} from "../ui/record.ts";
import { RecordFields } from "../ui/RecordFields.tsx";
import { titled } from "../words.ts";

function campaignFields({ campaign }: View["rules"]): Field[] {
  return [
    text("campaign.cycle_length", "A cycle lasts"),
    number("campaign.cp", "CP a cycle"),
    number("campaign.morale_dc", "Morale DC"),
    number("campaign.crowding_penalty", "Crowding penalty"),
    check("campaign.fog", "Fog of war"),
    check("campaign.supply_penalties", "Supply penalties"),
    {
      is: "choices",
      path: "campaign.hiding_terrain",
      label: "Units can hide in",
      of: spelt(Object.keys(campaign.cover)),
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

/** A folded table of records. */
function table(path: string, label: string, row: string, blank: Json, fields: Field[]): Field {
  return {
    is: "section",
    path,
    label,
    fields: [{ is: "rows", keyed: true, path, label: row, blank, fields: [NAME, ...fields] }],
  };
}

function battleFields({ battle }: View["rules"], champions: Props["champions"]): Field[] {
  const features = Object.entries({ ...battle.structures, ...battle.traps });
  return [
    number("battle.morale_dc", "Morale DC in battle"),
    number("battle.champion_hp", "A champion's HP"),
    number("battle.quiet_rounds", "Quiet rounds to a prompt"),
    table("battle.actions", "Character actions", "An action", {
      target: "friendly_unit",
      rounds: "1",
      while_embedded: true,
    }, [
      choice("target", "Target", spelt(ACTION_TARGETS)),
      optional(text("damage", "Damage dice")),
      optional(text("healing", "Healing dice")),
      choice("effect", "Effect", spelt(ACTION_EFFECTS), "None"),
      text("rounds", "For rounds"),
      check("while_embedded", "Also while embedded"),
      { is: "choices", path: "champions", label: "Only for", of: named(champions) },
    ]),
    table("battle.structures", "Structures", "A structure", {
      hp: 20,
      occupancy: 1,
      speed: 0,
      modifiers: { attack: 0, defense: 0, morale: 0 },
    }, [
      number("hp", "HP"),
      number("occupancy", "Occupancy"),
      number("speed", "Speed"),
      ...["attack", "defense", "morale"].map((it) => number(`modifiers.${it}`, `Occupants' ${it}`)),
      check("protective", "Protective"),
      check("tower", "A siege tower"),
      {
        is: "section",
        path: "ram",
        label: "A ram",
        blank: { attack: 5, damage: "2d8" },
        fields: [number("ram.attack", "Attack"), text("ram.damage", "Damage dice")],
      },
    ]),
    table("battle.traps", "Traps", "A trap", { damage: "2d6" }, [text("damage", "Damage dice")]),
    {
      is: "section",
      path: "battle.from_sheet",
      label: "From a campaign sheet to battle stats: what is added",
      fields: Object.keys(battle.from_sheet).map((it) =>
        number(`battle.from_sheet.${it}`, titled(it))
      ),
    },
    ...Object.keys(battle.allowances).map((stance): Field => ({
      is: "section",
      path: `battle.allowances.${stance}`,
      label: `The allowance of a side that is ${titled(stance)}`,
      fields: features.map(([id, { name }]) =>
        optional(number(`battle.allowances.${stance}.${id}`, name))
      ),
    })),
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

interface Props {
  rules: View["rules"];
  champions: Record<string, { name: string }>;
  hasMap: boolean;
}

export function ruleFields({ rules, champions, hasMap }: Props): Record<string, Field[]> {
  return {
    ...hasMap && { Campaign: campaignFields(rules) },
    Battles: battleFields(rules, champions),
  };
}

export function RuleFields(
  { onChange, ...props }: Props & { onChange(rules: View["rules"], typing?: Typing): void },
) {
  return Object.entries(ruleFields(props)).map(([name, fields]) => (
    <section key={name} class="stack">
      <h3>{name}</h3>
      <RecordFields
        fields={fields}
        record={props.rules}
        onChange={(now, typing) =>
          onChange(now as View["rules"], typing)}
      />
    </section>
  ));
}

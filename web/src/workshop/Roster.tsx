/** The armies as a table, edited in place. */

import { useSignal } from "@preact/signals";
import { answer, api } from "../api/client.ts";
import { library } from "../api/library.ts";
import type { Scenario, Schemas } from "../api/types.ts";
import { tint } from "../game/colours.ts";
import { hostKey } from "../keyring.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { Choice, named, spelt } from "../ui/fields.tsx";
import { attempt } from "../ui/Notices.tsx";
import { type Choices, read, written } from "../ui/record.ts";
import { counted } from "../words.ts";
import { mended, removed, withImport } from "./changes.ts";
import { type Draft, newId } from "./draft.ts";
import { FileButton, namesOf, Preview } from "./Import.tsx";
import { Problems } from "./Problems.tsx";
import { RecordButton } from "./RecordButton.tsx";

type Sheet = Scenario["units"][string];

interface Column {
  path: string;
  label: string;
  is: "text" | "dice" | "number" | ((unit: Sheet) => Choices);
}

const ROWS_TO_A_PAGE = 50;
const SHOOTERS = ["ranged", "hybrid", "artillery"];

function columns(doc: Scenario): Record<string, Column[]> {
  const number = (path: string, label: string): Column => ({ path, label, is: "number" });
  const provinces: Choices = [["", "Off the map"], ...named(doc.provinces)];
  const champions = (
    unit: Sheet,
  ): Choices => [
    ["", "None"],
    ...named(doc.champions).filter(([id]) => doc.champions[id].faction === unit.faction),
  ];
  return {
    Unit: [
      { path: "name", label: "Name", is: "text" },
      { path: "faction", label: "Faction", is: () => named(doc.factions) },
      { path: "champion", label: "Champion", is: champions },
      number("hp", "HP"),
    ],
    "On the map": Object.keys(doc.provinces).length === 0 ? [] : [
      { path: "campaign.province", label: "Province", is: () => provinces },
      { path: "campaign.offense", label: "Offense", is: "dice" },
      ...[["armor", "Armor"], ["defense", "Defense"], ["speed", "Speed"], [
        "skills.morale",
        "Morale",
      ]]
        .map(([path, label]) => number(`campaign.${path}`, label)),
    ],
    "In battle": [
      { path: "battle.type", label: "Type", is: () => spelt(["infantry", "cavalry", ...SHOOTERS]) },
      { path: "battle.damage", label: "Damage", is: "dice" },
      ...["Attack", "Defense", "Speed", "Morale"].map((it) =>
        number(`battle.${it.toLowerCase()}`, it)
      ),
    ],
  };
}

function unusedName(wanted: string, units: Sheet[]): string {
  const taken = new Set(units.map((it) => it.name));
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted.replace(/ \d+$/, "")} ${n}`;
  return name;
}

export function Roster({ draft }: { draft: Draft }) {
  const { doc } = draft;
  const [type, faction, page] = [useSignal("spearmen"), useSignal(""), useSignal(0)];
  const groups = Object.entries(columns(doc)).filter(([, it]) => it.length);
  const ids = Object.keys(doc.units);
  const pages = Math.ceil(ids.length / ROWS_TO_A_PAGE);
  const first = Math.min(page.value, pages - 1) * ROWS_TO_A_PAGE;
  const owner = doc.factions[faction.value] ? faction.value : Object.keys(doc.factions)[0];

  function add(sheet: Sheet) {
    const name = unusedName(sheet.name, Object.values(doc.units));
    draft.set({ units: { ...doc.units, [newId(name)]: { ...sheet, name } } });
    page.value = Math.floor(ids.length / ROWS_TO_A_PAGE);
  }

  function addFromLibrary() {
    const { note: _, campaign, ...sheet } = library().units[type.value];
    const owned = Object.keys(doc.provinces).filter((id) => doc.provinces[id].owner === owner);
    const province = owned.find((id) => doc.provinces[id].hub) ?? owned[0];
    add({ ...sheet, faction: owner, campaign: { ...campaign, province } });
  }

  async function exportCsv() {
    const body = { ...doc, pictures: {} } as Schemas["Scenario-Input"];
    download(
      await answer(api(hostKey.get()).POST("/api/exports/roster", { body, parseAs: "blob" })),
      `${doc.name}.csv`,
    );
  }

  return (
    <div class="scrolls">
      <div class="sheet roster">
        <div class="row spread bottom">
          <div class="row bottom">
            <Choice
              label="From the library"
              value={type.value}
              of={Object.entries(library().units).map(([id, it]) => [id, `${it.name}: ${it.note}`])}
              onChange={(it) => type.value = it}
            />
            <Choice
              label="For"
              value={owner ?? ""}
              of={named(doc.factions)}
              onChange={(it) => faction.value = it}
            />
            <Button
              repeats
              look="primary"
              whyNot={!owner && "Add a faction first."}
              onPress={addFromLibrary}
            >
              Add the unit
            </Button>
          </div>
          <div class="row">
            <FileButton
              label="Import a spreadsheet"
              route="/api/imports/roster"
              accept=".csv,.tsv,.txt,.xlsx,.ods"
              fields={() => ({ known: namesOf(draft.doc) })}
              preview={(imported, again) => (
                <>
                  <Preview {...{ draft, imported, again }} />
                  {Object.keys(imported.part.units!).some((id) => id in doc.units) && (
                    <p class="callout">
                      Units that were imported before under these names are replaced.
                    </p>
                  )}
                </>
              )}
              onUse={({ part }) => draft.set(withImport(draft.doc, part))}
            />
            <Button
              whyNot={!ids.length && "There are no units yet."}
              onPress={() => attempt(exportCsv)}
            >
              Export CSV
            </Button>
          </div>
        </div>
        <div class="grid" tabindex={0} role="region" aria-label="Units">
          <table>
            <thead>
              <tr>
                {groups.map(([name, it]) => (
                  <th key={name} colSpan={it.length} scope="colgroup">{name}</th>
                ))}
              </tr>
              <tr>
                {groups.flatMap(([, it]) => it).map(({ path, label }) => (
                  <th key={path} scope="col">{label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {ids.slice(first, first + ROWS_TO_A_PAGE).map((id) => (
                <tr key={id} style={tint(doc.factions, doc.units[id].faction)}>
                  {groups.map(([group, them]) => (
                    <Cells key={group} {...{ draft, id, group }} columns={them} />
                  ))}
                  <td class="doings">
                    <div class="row">
                      <RecordButton draft={draft} what="unit" id={id}>More</RecordButton>
                      <Button
                        onPress={() =>
                          add(doc.units[id])}
                      >
                        Copy
                      </Button>
                      <Button
                        label={`Remove ${doc.units[id].name}`}
                        onPress={() =>
                          draft.set(removed(doc, "unit", id))}
                      >
                        ✕
                      </Button>
                    </div>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <div class="row">
          {counted(ids.length, "unit")}
          {pages > 1 &&
            Array.from(
              { length: pages },
              (_, n) => (
                <Button
                  key={n}
                  pressed={n * ROWS_TO_A_PAGE === first}
                  onPress={() => page.value = n}
                >
                  {n + 1}
                </Button>
              ),
            )}
        </div>
        <Problems draft={draft} on="Armies" />
      </div>
    </div>
  );
}

function Cells(
  { draft, id, group, columns }: { draft: Draft; id: string; group: string; columns: Column[] },
) {
  const unit = draft.doc.units[id];
  const part = columns[0].path.split(".")[0];

  function set(path: string, value: unknown) {
    let sheet = written(draft.doc.units[id], path, value);
    if (path === "battle.type") {
      const increment = SHOOTERS.includes(value as string)
        ? unit.battle!.range_increment ?? 3
        : undefined;
      sheet = written(sheet, "battle.range_increment", increment);
    }
    const units = { ...draft.doc.units, [id]: sheet as Sheet };
    draft.set(path === "faction" ? mended({ ...draft.doc, units }) : { units }, `${id} ${path}`);
  }

  if ((part === "campaign" || part === "battle") && !unit[part]) {
    return (
      <td colSpan={columns.length}>
        <Button onPress={() => set(part, library().units.spearmen[part])}>
          {part === "battle" && unit.campaign ? "Derived. Set by hand" : "None. Add figures"}
        </Button>
      </td>
    );
  }
  return columns.map(({ path, label, is }) => {
    const [value, name] = [
      String(read(unit, path) ?? ""),
      `${unit.name}: ${label}, ${group.toLowerCase()}`,
    ];
    return (
      <td key={path}>
        {typeof is === "function"
          ? (
            <select
              aria-label={name}
              value={value}
              onChange={(event) => set(path, event.currentTarget.value || undefined)}
            >
              {is(unit).map(([id, name]) => <option key={id} value={id}>{name}</option>)}
            </select>
          )
          : (
            <input
              aria-label={name}
              class={is}
              inputMode={is === "number" ? "numeric" : undefined}
              value={value}
              // What is not yet a number is kept as typed, and the review points it out.
              onInput={({ currentTarget: { value } }) =>
                set(
                  path,
                  is === "number" && String(Number(value)) === value ? Number(value) : value,
                )}
            />
          )}
      </td>
    );
  });
}

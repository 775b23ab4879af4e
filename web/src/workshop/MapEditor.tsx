import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { answer, api } from "../api/client.ts";
import type { Province, Scenario, Schemas } from "../api/types.ts";
import { COMPASS, FACINGS } from "../battle/geometry.ts";
import { features } from "../campaign/glossary.ts";
import { Chart } from "../campaign/map/chart.ts";
import { Land, provinceUnder } from "../campaign/map/Land.tsx";
import { hostKey } from "../keyring.ts";
import { Button } from "../ui/Button.tsx";
import { FormButton } from "../ui/Dialog.tsx";
import { Amount, Check, Choice, named, spelt } from "../ui/fields.tsx";
import { attempt } from "../ui/Notices.tsx";
import { PanZoom, type Point } from "../ui/PanZoom.tsx";
import { counted, titled } from "../words.ts";
import { type BorderKind, removed, withBorder, withImport } from "./changes.ts";
import { type Draft, newId } from "./draft.ts";
import { FileButton, Preview } from "./Import.tsx";
import { Problems } from "./Problems.tsx";
import { RecordButton } from "./RecordButton.tsx";

const TOOLS = {
  select: "Pick a province to rename it or change anything about it.",
  terrain: "Pick or drag over provinces.",
  owner: "Pick or drag over provinces.",
  core: "Supply comes from a faction's core. Pick or drag over provinces.",
  hub: "Units draw supply from hubs that are joined to their core.",
  border: "Pick one province, and then the other.",
  place: "Pick an empty spot for each new province.",
  remove: "Pick a province to remove it.",
};
type Tool = keyof typeof TOOLS;

const PAINTS = ["terrain", "owner", "core", "hub"] as const;
const BLANK_SHEET = { width: 1100, height: 700 };
const BORDERS: [BorderKind, string][] = [
  ["open", "Open border"],
  ["closed", "River, closed until bridged"],
  ["bridged", "River with a bridge"],
  ["none", "No border"],
];

export function MapEditor({ draft }: { draft: Draft }) {
  const { doc } = draft;
  const tool = useSignal<Tool>("select");
  const paints = useSignal<Record<string, string>>({
    terrain: "forest",
    hub: "capital",
    border: "open",
  });
  const [picked, cursor, joins] = [useSignal(""), useSignal(""), useSignal(true)];
  const sheet = doc.backdrop ??
    (Object.keys(doc.provinces).length < 30 && tool.value === "place" ? BLANK_SHEET : undefined);
  const chart = useMemo(() => new Chart(doc.provinces, sheet), [doc.provinces, sheet]);
  const choices = paintChoices(doc)[tool.value];
  const paint = paints.value[tool.value] ?? choices?.[0][0];
  const field = PAINTS.find((it) => it === tool.value);

  function apply(id?: string, at?: Point, stroke?: unknown) {
    const { provinces } = draft.doc;
    if (tool.value === "place" && at && !id) return place(draft, chart, at, joins.value);
    if (!id) return void (picked.value = "");
    if (field && (provinces[id][field] ?? "") !== paint) {
      draft.set({
        provinces: { ...provinces, [id]: { ...provinces[id], [field]: paint || undefined } },
      }, stroke);
    } else if (tool.value === "remove") draft.set(removed(doc, "province", id));
    else if (tool.value === "border" && provinces[picked.value] && picked.value !== id) {
      draft.set({ provinces: withBorder(provinces, picked.value, id, paint as BorderKind) });
      picked.value = "";
    } else if (!field) picked.value = id;
  }

  function press(event: KeyboardEvent) {
    const ids = Object.keys(doc.provinces);
    const facing = COMPASS.find((it) => FACINGS[it].key === event.key);
    const here = doc.provinces[cursor.value] ? cursor.value : ids[0];
    if (facing && here) cursor.value = chart.toward(here, FACINGS[facing].step) ?? here;
    else if (event.key.toLowerCase() === "n") {
      cursor.value = ids[(ids.indexOf(cursor.value) + 1) % ids.length];
    } else if (event.key === "Enter" || event.key === " ") apply(here);
    else return;
    event.preventDefault();
  }

  const [chosen, under] = [doc.provinces[picked.value], doc.provinces[cursor.value]];
  return (
    <div class="table editor">
      <div class="board map">
        <PanZoom
          bounds={chart.bounds}
          label="The map. Arrow keys and N go from province to province, and Enter uses the tool."
          grain={72}
          onPick={(at, on) => !field && apply(provinceUnder(on), at)}
          onStroke={field && ((_, on, stroke) => apply(provinceUnder(on), undefined, stroke))}
          onHover={(_, on) => cursor.value = provinceUnder(on) ?? ""}
          onKeyDown={press}
        >
          <Land
            chart={chart}
            factions={doc.factions}
            picture={draft.pictureUrl(doc.backdrop?.picture)}
            shading={
              <>
                {under && <path class="cursor" d={chart.outline(cursor.value)} />}
                {chosen && <path class="picked" d={chart.outline(picked.value)} />}
                {tool.value === "border" &&
                  chosen?.neighbors.map((id) => (
                    <path key={id} class="reach" d={chart.outline(id)} />
                  ))}
              </>
            }
            lines={<Marks doc={doc} chart={chart} />}
          />
        </PanZoom>
        {!sheet && Object.keys(doc.provinces).length === 0 && (
          <p class="sheet narrow unmapped">
            Generate a map, import one, or place provinces yourself. A single battle needs no map.
          </p>
        )}
        <p class="caption" aria-live="polite">
          {under && [under.name, ...features(under)].join(" · ")}
        </p>
      </div>
      <div class="panel">
        <div class="page">
          <Sources
            draft={draft}
            onPicture={() =>
              tool.value = "place"}
          />
          <h3>{counted(Object.keys(doc.provinces).length, "province")}</h3>
          <div class="actions" role="group" aria-label="Tool">
            {(Object.keys(TOOLS) as Tool[]).map((it) => (
              <Button
                key={it}
                pressed={it === tool.value}
                onPress={() => [tool.value, picked.value] = [it, ""]}
              >
                {titled(it)}
              </Button>
            ))}
          </div>
          <p class="muted">{TOOLS[tool.value]}</p>
          {choices && (
            <Choice
              label="With"
              value={paint!}
              of={choices}
              onChange={(it) => paints.value = { ...paints.value, [tool.value]: it }}
            />
          )}
          {tool.value === "place" && (
            <Check
              checked={joins.value}
              onChange={(on) => joins.value = on}
            >
              Give it borders with those nearest
            </Check>
          )}
          {chosen && tool.value !== "border" && (
            <div class="row bottom">
              <label>
                Name
                <input
                  value={chosen.name}
                  maxLength={80}
                  onInput={({ currentTarget: { value: name } }) =>
                    draft.set({
                      provinces: { ...doc.provinces, [picked.value]: { ...chosen, name } },
                    }, picked.value)}
                />
              </label>
              <RecordButton draft={draft} what="province" id={picked.value}>More</RecordButton>
            </div>
          )}
          <Problems draft={draft} on="Map" />
        </div>
      </div>
    </div>
  );

  function place(draft: Draft, chart: Chart, at: Point, joined: boolean) {
    const name = `Province ${Object.keys(draft.doc.provinces).length + 1}`;
    const id = picked.value = newId("province");
    const province = { ...NEW_PROVINCE, name, ...chart.marker(at) };
    const neighbors = joined ? chart.nearest(at) : [];
    const provinces = { ...draft.doc.provinces, [id]: province };
    draft.set({
      provinces: neighbors.reduce((all, other) => withBorder(all, id, other, "open"), provinces),
    });
  }
}

const NEW_PROVINCE: Omit<Province, "name" | "shape"> = {
  terrain: "open",
  ruins: false,
  cost: 1,
  impassable: false,
  blockaded: false,
  neighbors: [],
  closed: [],
  bridged: [],
  islands: [],
};

function paintChoices(doc: Scenario): Partial<Record<Tool, [string, string][]>> {
  const factions: [string, string][] = [...named(doc.factions), ["", "Nobody"]];
  return {
    terrain: spelt(
      Object.keys(doc.rules.campaign.cover).filter((it) => it !== "trenched" && it !== "fortified"),
    ),
    owner: factions,
    core: factions,
    hub: [...spelt(["capital", "port", "base"]), ["", "None"]],
    border: BORDERS,
  };
}

/** Cores and armies, which the land itself does not show. */
function Marks({ doc, chart }: { doc: Scenario; chart: Chart }) {
  const garrisons = Map.groupBy(Object.values(doc.units), (it) => it.campaign?.province);
  return Object.entries(doc.provinces).map(([id, { core }]) => {
    const units = garrisons.get(id)?.length;
    const marks = [core && `★ ${doc.factions[core].name}`, units && counted(units, "unit")].filter(
      Boolean,
    );
    return marks.map((mark, n) => (
      <text
        key={`${id} ${n}`}
        class="mark"
        transform={`translate(${chart.at(id)})`}
        y={18 + n * 22}
      >
        {mark}
      </text>
    ));
  });
}

function Sources({ draft, onPicture }: { draft: Draft; onPicture(): void }) {
  const [kind, size] = [useSignal<Schemas["NewMap"]["kind"]>("provinces"), useSignal(30)];

  async function generate() {
    const body = { kind: kind.value, size: size.value, seed: Math.floor(Math.random() * 1e6) };
    const made = await attempt(() => answer(api(hostKey.get()).POST("/api/maps", { body })));
    if (made) draft.set(withImport(draft.doc, made.part as Schemas["Part"]));
    return Boolean(made);
  }

  return (
    <div class="row">
      <FormButton label="Generate a map" verb="Generate" onSubmit={generate}>
        <div class="row">
          <Choice
            label="Of"
            value={kind.value}
            of={spelt(["provinces", "hexes"] as const)}
            onChange={(it) => kind.value = it}
          />
          <Amount label="How many" number={size} min={2} max={2000} />
        </div>
        <p class="muted">It takes the place of any map that you have. Undo brings that back.</p>
      </FormButton>
      <FileButton
        label="Import GeoJSON or Azgaar"
        route="/api/imports/map"
        accept=".json,.geojson"
        preview={(imported, again) => <Preview {...{ draft, imported, again }} />}
        onUse={({ part }) => draft.set(withImport(draft.doc, part))}
      />
      <FileButton
        label="Use a picture"
        route="/api/imports/picture"
        accept="image/*"
        onUse={({ id, data, width, height }) => {
          draft.set({
            pictures: { ...draft.doc.pictures, [id]: data },
            backdrop: { picture: id, width, height },
          });
          onPicture();
        }}
      />
      {draft.doc.backdrop && (
        <Button onPress={() => draft.set({ backdrop: undefined })}>Drop the picture</Button>
      )}
    </div>
  );
}

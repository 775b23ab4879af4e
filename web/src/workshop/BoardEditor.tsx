import { useSignal } from "@preact/signals";
import type { SideName, Square } from "../api/types.ts";
import { RIM, Rim } from "../battle/Board.tsx";
import { artOf, TrapArt } from "../battle/Features.tsx";
import {
  COMPASS,
  FACINGS,
  includes,
  label,
  outline,
  same,
  SIDES,
  SIZE,
  tiles,
  translate,
} from "../battle/geometry.ts";
import { describeGround } from "../battle/glossary.ts";
import { Ground, Zone } from "../battle/Ground.tsx";
import { tint } from "../game/colours.ts";
import { Button } from "../ui/Button.tsx";
import { Choice, named, SetNumber } from "../ui/fields.tsx";
import { PanZoom, type Point } from "../ui/PanZoom.tsx";
import type { Field } from "../ui/record.ts";
import { RecordFields } from "../ui/RecordFields.tsx";
import { titled } from "../words.ts";
import { type Brush, painted, resized, rowsOf } from "./brushes.ts";
import { kept, newBattle, type Plan } from "./changes.ts";
import { type Draft, newId } from "./draft.ts";
import { FileButton, Preview } from "./Import.tsx";
import { Problems } from "./Problems.tsx";

const TOOLS = {
  pan: "Pan",
  terrain: "Terrain",
  feature: "Structure",
  zones: "Zone",
  area: "Deploy area",
  erase: "Erase",
};
type Tool = keyof typeof TOOLS;

const LONGEST_SIDE = 100;

export function BoardEditor({ draft }: { draft: Draft }) {
  const { doc } = draft;
  const chosen = useSignal("");
  const brush = useSignal<Brush>({ tool: "terrain", symbol: "f", kind: "wall", side: "initiator" });
  const id = doc.battles[chosen.value] ? chosen.value : Object.keys(doc.battles)[0];
  const plan: Plan | undefined = doc.battles[id];
  const put = (now: Plan, run?: unknown) =>
    draft.set({ battles: { ...draft.doc.battles, [id]: now } }, run);

  function add(board: Parameters<typeof newBattle>[1], pictures = {}) {
    chosen.value = newId(board.name);
    draft.set({
      battles: { ...doc.battles, [chosen.value]: newBattle(doc, board) },
      pictures: { ...doc.pictures, ...pictures },
    });
  }

  return (
    <div class="table editor">
      {plan
        ? (
          <Canvas
            key={id}
            draft={draft}
            plan={plan}
            onPaint={brush.value.tool === "pan"
              ? undefined
              : (at, run) => put(painted(draft.doc.battles[id], at, brush.value), run)}
          />
        )
        : (
          <p class="sheet narrow empty">
            A campaign needs no battle here: its encounters get their own boards.
          </p>
        )}
      <div class="panel">
        <div class="page">
          <div class="row bottom">
            {plan && (
              <Choice
                label="Battle"
                value={id}
                of={Object.entries(doc.battles).map(([it, { name }]) => [it, name ?? it])}
                onChange={(it) => chosen.value = it}
              />
            )}
            <Button
              onPress={() =>
                add({
                  name: `Battle ${Object.keys(doc.battles).length + 1}`,
                  width: 14,
                  height: 9,
                })}
            >
              Add a battle
            </Button>
            <FileButton
              label="Import Universal VTT"
              route="/api/imports/battlemap"
              accept=".dd2vtt,.uvtt,.df2vtt"
              preview={(imported, again) => <Preview {...{ draft, imported, again }} />}
              onUse={({ part }) => add(Object.values(part.battles!)[0], part.pictures)}
            />
          </div>
          {plan && (
            <>
              <Brushes
                draft={draft}
                brush={brush.value}
                onChange={(it) => brush.value = { ...brush.value, ...it }}
              />
              <div class="row">
                <SetNumber
                  label="Width"
                  value={plan.width}
                  min={1}
                  max={LONGEST_SIDE}
                  onSet={(it) => put(resized(plan, it, plan.height))}
                />
                <SetNumber
                  label="Height"
                  value={plan.height}
                  min={1}
                  max={LONGEST_SIDE}
                  onSet={(it) => put(resized(plan, plan.width, it))}
                />
              </div>
              <RecordFields
                key={`${id} ${draft.canRedo}`}
                fields={fieldsOf(draft)}
                record={plan}
                onChange={(now) => put(tidied(now as Plan), id)}
              />
              <div class="row">
                <FileButton
                  label="Use a picture"
                  route="/api/imports/picture"
                  accept="image/*"
                  onUse={({ id: picture, data }) =>
                    draft.set({
                      pictures: { ...doc.pictures, [picture]: data },
                      battles: { ...doc.battles, [id]: { ...plan, picture } },
                    })}
                />
                {plan.picture && (
                  <Button onPress={() => put({ ...plan, picture: undefined })}>
                    Drop the picture
                  </Button>
                )}
                <Button
                  onPress={() =>
                    draft.set({ battles: kept(doc.battles, (_, other) => other !== id) })}
                >
                  Remove the battle
                </Button>
              </div>
            </>
          )}
          <Problems draft={draft} on="Battles" />
        </div>
      </div>
    </div>
  );
}

/** A side that names no units has them all. */
function tidied(plan: Plan): Plan {
  const side = (name: SideName) => ({
    ...plan[name],
    units: plan[name].units?.length ? plan[name].units : undefined,
  });
  return { ...plan, initiator: side("initiator"), defender: side("defender") };
}

function fieldsOf({ doc }: Draft): Field[] {
  const { structures, traps } = doc.rules.battle;
  const side = (name: SideName): Field[] => [
    { is: "choices", path: `${name}.factions`, label: titled(name), of: named(doc.factions) },
    {
      is: "section",
      path: name,
      label: `The ${name}'s units and allowance`,
      fields: [
        { is: "choices", path: `${name}.units`, label: "Only these units", of: named(doc.units) },
        ...named({ ...structures, ...traps }).map(([id, label]): Field => ({
          is: "number",
          optional: true,
          path: `${name}.preparation.${id}`,
          label,
        })),
      ],
    },
  ];
  return [
    { is: "text", path: "name", label: "Name" },
    ...SIDES.flatMap(side),
    { is: "check", path: "initiator_by_initiative", label: "Initiative picks the initiator" },
  ];
}

function Brushes(
  { draft, brush, onChange }: {
    draft: Draft;
    brush: Brush;
    onChange(changes: Partial<Brush>): void;
  },
) {
  const { terrain, structures, traps } = draft.doc.rules.battle;
  return (
    <>
      <div class="actions" role="group" aria-label="Tool">
        {(Object.keys(TOOLS) as Tool[]).map((tool) => (
          <Button
            key={tool}
            pressed={tool === brush.tool}
            onPress={() => onChange({ tool })}
          >
            {TOOLS[tool]}
          </Button>
        ))}
      </div>
      <div class="row">
        {brush.tool === "terrain" && (
          <Choice
            label="With"
            value={brush.symbol}
            of={Object.entries(terrain).map(([symbol, it]) => [symbol, titled(describeGround(it))])}
            onChange={(symbol) => onChange({ symbol })}
          />
        )}
        {brush.tool === "feature" && (
          <Choice
            label="With"
            value={brush.kind}
            of={named({ ...structures, ...traps })}
            onChange={(kind) => onChange({ kind })}
          />
        )}
        {["feature", "zones", "area"].includes(brush.tool) && (
          <Choice
            label="For"
            value={brush.side}
            of={SIDES.map((it) => [it, `The ${it}`])}
            onChange={(side) => onChange({ side })}
          />
        )}
      </div>
    </>
  );
}

function Canvas(
  { draft, plan, onPaint }: { draft: Draft; plan: Plan; onPaint?(at: Square, run?: unknown): void },
) {
  const { factions, rules: { battle: rules } } = draft.doc;
  const cursor = useSignal<Square | undefined>(undefined);
  const board = { width: plan.width, height: plan.height, terrain: rowsOf(plan) };
  const colour = (side: SideName) => tint(factions, plan[side].factions[0]);
  const onBoard = (square: Square) => board.terrain[square[1]]?.[square[0]] ? square : undefined;
  const squareAt = ([x, y]: Point) => onBoard([Math.floor(x / SIZE), Math.floor(y / SIZE)]);

  function press(event: KeyboardEvent) {
    const facing = COMPASS.find((it) => FACINGS[it].key === event.key);
    const [x, y] = cursor.value ?? [0, 0];
    if (facing) {
      cursor.value = onBoard([x + FACINGS[facing].step[0], y + FACINGS[facing].step[1]]) ?? [x, y];
    } else if (event.key === "Enter" || event.key === " ") onPaint?.([x, y]);
    else return;
    event.preventDefault();
  }

  const here = cursor.value && onBoard(cursor.value);
  return (
    <div class="board">
      <PanZoom
        bounds={[-RIM, -RIM, plan.width * SIZE + 2 * RIM, plan.height * SIZE + 2 * RIM]}
        label="The board. Arrow keys move the cursor, and Enter uses the tool."
        grain={SIZE}
        onPick={() => {}}
        onStroke={onPaint && ((at, _, stroke) => squareAt(at) && onPaint(squareAt(at)!, stroke))}
        onHover={(at) => cursor.value = at && squareAt(at)}
        onKeyDown={press}
      >
        <Rim board={board} />
        <Ground board={board} kinds={rules.terrain} picture={draft.pictureUrl(plan.picture)} />
        {SIDES.map((side) => (
          <g key={side} style={colour(side)}>
            <Zone squares={plan[side].zones} style={colour(side)} />
            <path class="area" d={outline(plan[side].area)} />
          </g>
        ))}
        <g class="features">
          {plan.features.map(({ kind, at, side = "defender" }) => (
            <g key={String(at)} transform={translate(at)} style={colour(side)}>
              {rules.structures[kind] ? artOf(kind, rules.structures[kind]) : <TrapArt />}
            </g>
          ))}
        </g>
        {here && <path class="cursor" d={tiles([here], 2)} />}
      </PanZoom>
      <p class="caption" aria-live="polite">
        {here && [
          label(here),
          titled(describeGround(rules.terrain[board.terrain[here[1]][here[0]]])),
          ...plan.features.filter(({ at }) => same(at, here)).map(({ kind }) => titled(kind)),
          ...SIDES.filter((side) => includes(plan[side].zones, here)).map((side) =>
            `Zone of the ${side}`
          ),
        ].join(" · ")}
      </p>
    </div>
  );
}

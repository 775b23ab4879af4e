/** Choosing a file, watching it go up, and seeing what was made of it before it is used. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Scenario, Schemas } from "../api/types.ts";
import { Chart } from "../campaign/map/chart.ts";
import { Land } from "../campaign/map/Land.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Choice } from "../ui/fields.tsx";
import { mapped } from "./changes.ts";
import type { Draft } from "./draft.ts";
import { type Result, upload } from "./upload.ts";

type Route = Parameters<typeof upload>[0];
type State<R extends Route> = { file: File; share?: number; error?: string; result?: Result<R> };

const ROWS_SHOWN = 60;

interface Props<R extends Route> {
  label: string;
  route: R;
  accept: string;
  fields?(): Record<string, string>;
  onUse(result: Result<R>): void;
  /** Without one, the result is used at once. `again` reads the file with other fields. */
  preview?(result: Result<R>, again: (fields: Record<string, string>) => void): ComponentChildren;
}

export function FileButton<R extends Route>(
  { label, route, accept, fields, onUse, preview }: Props<R>,
) {
  const input = useRef<HTMLInputElement>(null);
  const state = useSignal<State<R> | undefined>(undefined);
  const close = () => state.value = undefined;

  function use(result: Result<R>) {
    close();
    onUse(result);
  }

  async function read(file: File, more = {}) {
    const wanted = () => state.value?.file === file;
    state.value = { file, share: 0 };
    try {
      const result = await upload(route, { file, ...fields?.(), ...more }, (share) => {
        if (wanted()) state.value = { file, share };
      });
      if (wanted() && preview) state.value = { file, result };
      else if (wanted()) use(result);
    } catch (error) {
      if (wanted()) state.value = { file, error: (error as Error).message };
    }
  }

  const { file, share, error, result } = state.value ?? {};
  return (
    <>
      <Button onPress={() => input.current!.click()}>{label}</Button>
      <input
        ref={input}
        hidden
        type="file"
        aria-label={label}
        accept={accept}
        onChange={({ currentTarget }) => {
          read(currentTarget.files![0]);
          currentTarget.value = "";
        }}
      />
      {file && (
        <Dialog wide title={file.name} onClose={close}>
          {share !== undefined && (
            <div role="status">
              <label>
                {share < 1 ? `Sending: ${Math.round(share * 100)}%` : "Reading…"}
                {share < 1 ? <progress value={share} /> : <progress />}
              </label>
            </div>
          )}
          {error && <p class="callout prose" role="alert">{`${error}\n\nNothing was imported.`}</p>}
          {result && preview!(result, (more) => read(file, more))}
          <div class="row end">
            <Button onPress={close}>{error ? "Close" : "Cancel"}</Button>
            {result && <Button look="primary" onPress={() => use(result)}>Use it</Button>}
          </div>
        </Dialog>
      )}
    </>
  );
}

export function namesOf({ factions, champions, provinces }: Scenario): string {
  const names = (table: Record<string, { name: string; faction?: string }>) =>
    mapped(table, ({ name, faction }) => ({ name, faction }));
  return JSON.stringify({
    factions: names(factions),
    champions: names(champions),
    provinces: names(provinces),
  });
}

export function Preview({ draft, imported, again }: {
  draft: Draft;
  imported: Schemas["Imported"];
  again(fields: Record<string, string>): void;
}) {
  const { part, understood, left_out, name_properties } = imported;
  const factions = { ...part.factions, ...draft.doc.factions };
  const chart = part.provinces && new Chart(part.provinces);
  const [picture] = Object.values(part.pictures ?? {});
  const replaces = chart && Object.keys(draft.doc.provinces).length > 0;
  return (
    <>
      {chart && (
        <svg class="preview" viewBox={chart.bounds.join(" ")} role="img" aria-label="The map">
          <Land chart={chart} factions={factions} />
        </svg>
      )}
      {picture && <img class="preview" alt="The board" src={`data:image/webp;base64,${picture}`} />}
      {part.units && (
        <ul class="preview-rows" tabindex={0} aria-label="Units">
          {Object.values(part.units).slice(0, ROWS_SHOWN).map((
            { name, faction, hp, campaign, battle },
            n,
          ) => (
            <li key={n}>
              <b>{name}</b>, {factions[faction]?.name}: {hp} HP
              {campaign &&
                `, Offense ${campaign.offense}, Armor ${campaign.armor}, Defense ${campaign.defense}, Speed ${campaign.speed}`}
              {battle &&
                `, attack ${battle.attack}, defense ${battle.defense}, damage ${battle.damage}`}
            </li>
          ))}
        </ul>
      )}
      {name_properties.length > 1 && (
        <Choice
          label="The property that holds the names"
          value={name_properties[0]}
          of={name_properties.map((it) => [it, it])}
          onChange={(name_property) => again({ name_property })}
        />
      )}
      <Sentences title="Understood" of={understood} />
      <Sentences title="Left out" of={left_out} />
      {replaces && (
        <p class="callout">It takes the place of the present map. Undo brings that back.</p>
      )}
    </>
  );
}

function Sentences({ title, of }: { title: string; of: string[] }) {
  return of.length === 0 ? null : (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul class="bullets">{of.map((it) => <li key={it}>{it}</li>)}</ul>
    </section>
  );
}

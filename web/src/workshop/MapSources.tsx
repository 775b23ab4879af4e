/** The ways to come by a map: generated, imported, or drawn over a picture. */

import { useSignal } from "@preact/signals";
import { answer } from "../api/client.ts";
import { asHost } from "../api/host.ts";
import type { Schemas } from "../api/types.ts";
import { FormButton } from "../ui/Dialog.tsx";
import { Amount, Choice, spelt } from "../ui/fields.tsx";
import { FileButton } from "../ui/FileButton.tsx";
import { attempt } from "../ui/Notices.tsx";
import { Backdrop } from "./Backdrop.tsx";
import type { Draft } from "./draft.ts";
import { withImport } from "./imports.ts";
import { Preview } from "./Preview.tsx";

export function MapSources({ draft, onPicture }: { draft: Draft; onPicture(): void }) {
  const [kind, size] = [useSignal<Schemas["NewMap"]["kind"]>("provinces"), useSignal(30)];

  async function generate() {
    const body = { kind: kind.value, size: size.value, seed: Math.floor(Math.random() * 1e6) };
    const made = await attempt(() => answer(asHost().POST("/api/maps", { body })));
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
      <Backdrop draft={draft} onPicture={onPicture} />
    </div>
  );
}

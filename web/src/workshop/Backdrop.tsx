/** The picture under the map. */

import { Button } from "../ui/Button.tsx";
import { FileButton } from "../ui/FileButton.tsx";
import type { Draft } from "./draft.ts";

export function Backdrop({ draft, onPicture }: { draft: Draft; onPicture(): void }) {
  return (
    <>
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
    </>
  );
}

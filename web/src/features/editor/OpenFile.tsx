import { FileButton } from "../../ui/forms/FileButton.tsx";

/** Makes a new draft of a scenario's file, and opens it where its problems are listed. */
export function OpenFile({ label }: { label: string }) {
  return (
    <FileButton
      label={label}
      route="/api/imports/draft"
      accept=".json"
      onUse={({ id }) => location.assign(`/drafts/${id}?step=Start`)}
    />
  );
}

import { FileButton } from "../../ui/forms/FileButton.tsx";

/** A button that makes a new draft from a scenario file, and opens it at its list of problems. */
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

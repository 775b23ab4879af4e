/** Shows whether the draft is saved, with any failures and conflicting copies. */

import { useEffect } from "preact/hooks";
import { Unreachable } from "../../api/client.ts";
import { Button } from "../../ui/Button.tsx";
import { conflictCopies, conflicts, type Saver } from "./draft/saver.ts";

const POLL_MS = 10_000;

const withCopies = (saver: Saver) => [saver, ...conflictCopies.value];

export function isSaving(saver: Saver): boolean {
  return withCopies(saver).some(({ isBehind }) => isBehind.value);
}

/** Polls for other tabs' saves while visible, and warns before closing would lose changes. */
export function useSaving(saver: Saver) {
  useEffect(() => {
    const look = () => document.hidden || saver.catchUp();
    const timer = setInterval(look, POLL_MS);
    const listening = new AbortController();
    addEventListener("focus", look, listening);
    document.addEventListener("visibilitychange", look, listening);
    addEventListener("beforeunload", (event) => {
      if (withCopies(saver).some(({ isInJournal }) => !isInJournal.value)) event.preventDefault();
    }, listening);
    return () => (clearInterval(timer), listening.abort());
  }, [saver]);
}

export function statusOf(saver: Saver): string {
  if (isSaving(saver)) {
    return withCopies(saver).some(({ failure }) => failure.value) ? "Not saved" : "Saving…";
  }
  if (saver.wasDeleted.value) return "Deleted";
  return saver.isOnServer.value ? "Saved" : "No changes";
}

export function SaveWarnings({ saver }: { saver: Saver }) {
  return (
    <div class="save-warnings" aria-live="polite">
      {withCopies(saver).map((failed) => <Failure key={failed.id} saver={failed} />)}
      {saver.wasDeleted.value && !saver.isBehind.value && (
        <p class="callout">This draft was deleted elsewhere. Any change here brings it back.</p>
      )}
      <ConflictCopies of={saver.id} />
    </div>
  );
}

function Failure({ saver }: { saver: Saver }) {
  const failure = saver.failure.value;
  if (!failure || !saver.isBehind.value) return null;
  return (
    <p class="callout grave">
      {failure.message} {!saver.isInJournal.value
        ? "Keep this tab open, or download the draft under Start."
        : failure instanceof Unreachable
        ? "Your changes are kept in this browser, and will be saved when it is back."
        : "Your changes are kept in this browser."}
    </p>
  );
}

/** The conflicts of one draft, or else of all. */
export function ConflictCopies({ of }: { of?: string }) {
  const all = conflicts.value;
  const isUnsaved = (copy: string) =>
    conflictCopies.value.some(({ id, isBehind }) => id === copy && isBehind.value);
  return all.filter(({ draft }) => !of || draft === of).map(({ over, copy, name }) => (
    <div key={copy} class="callout">
      <div class="row spread">
        <p>
          Another tab or device changed {over}{" "}
          first, and its change was kept. Your version is the draft{" "}
          <a href={`/drafts/${copy}`}>{name}</a>.
        </p>
        <Button
          whyNot={isUnsaved(copy) && "That draft is still being saved."}
          onPress={() =>
            conflicts.value = all.filter((other) =>
              other.copy !== copy
            )}
        >
          Dismiss
        </Button>
      </div>
    </div>
  ));
}

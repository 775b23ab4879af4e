/** Shows what is wrong with a field beside it, whether the browser or the server says so. */

import type { Schemas } from "../../api/types.ts";

type FieldError = Schemas["FieldError"];

const CONTROLS = "input, textarea, select";

let lastSubmitted: HTMLFormElement | undefined;

/** A label shows its `data-error`, and a screen reader gets the same as a description. */
export function mark(holder: Element, message?: string) {
  const control = holder.querySelector(CONTROLS);
  if (control) {
    [control.ariaInvalid, control.ariaDescription] = [message ? "true" : null, message ?? null];
  }
  if (message) holder.setAttribute("data-error", message);
  else holder.removeAttribute("data-error");
}

/** An element's `data-field` is its path within the nearest element around it that has one. */
function pathOf(element: Element): string {
  const outer = element.parentElement?.closest("[data-field]");
  return `${outer ? pathOf(outer) : ""}.${element.getAttribute("data-field")}`;
}

/** In place of earlier marks. Gives the elements that it found, one for each error at most. */
export function markAll(root: Element, errors: readonly FieldError[]): Element[] {
  for (const holder of root.querySelectorAll("[data-error]")) mark(holder);
  if (!errors.length) return [];
  const holders = [...root.querySelectorAll("[data-field]")]
    .map((holder) => ({ holder, path: pathOf(holder) }))
    .sort((a, b) => b.path.length - a.path.length);
  return errors.flatMap(({ field, message }) => {
    // A command wraps a form's record, and a list of words is one field.
    const ends = [`.${field}`, `.${field}`.replace(/\.\d+$/, "")];
    const found = holders.find(({ path }) => ends.some((end) => end.endsWith(path)));
    if (found) mark(found.holder, message);
    return found ? [found.holder] : [];
  });
}

export function noteSubmitted(form: HTMLFormElement) {
  lastSubmitted = form;
  markAll(form, []);
}

/** Says whether the form that was sent last shows the whole problem, so that nothing else need. */
export function showInForm({ errors = [] }: Schemas["Problem"]): boolean {
  if (!lastSubmitted?.isConnected) return false;
  const marked = markAll(lastSubmitted, errors);
  for (const holder of marked) {
    for (let at: Element | null = holder; at; at = at.parentElement) {
      if (at instanceof HTMLDetailsElement) at.open = true;
    }
  }
  // A form may be disabled while it waits, until it is drawn again.
  setTimeout(() => marked[0]?.querySelector<HTMLElement>(CONTROLS)?.focus());
  return marked.length > 0 && marked.length === errors.length;
}

// The browser's own bubble goes away in seconds, and names one field only.
addEventListener("invalid", ({ target }) => {
  const control = target as HTMLInputElement;
  const label = control.closest("label");
  if (label) mark(label, control.validationMessage);
}, { capture: true });

addEventListener("input", ({ target }) => {
  const holder = (target as Element).closest("[data-error]");
  if (holder) mark(holder);
}, { capture: true });

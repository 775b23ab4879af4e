/** Reloads the page once the server runs another build, but never over what is being typed. */

import { notify } from "../ui/Toast.tsx";
import type { Schemas } from "./types.ts";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Long enough for a command that waited out the upgrade to be sent again first. */
const WAIT_MS = 2000;
const NOT_TYPED = ["checkbox", "radio", "range", "color", "file", "search"];

/** Each field that was typed in, and whether its form has been sent since. */
const typed = new Map<Field, boolean>();
let ownBuild: string | undefined;
let outdated = false;

/** A field that has left the page unsent may live on as a draft. */
const holdsWork = ([field, sent]: [Field, boolean]) => field.value && (field.isConnected || !sent);

export async function checkBuild() {
  const build: Schemas["Build"] | undefined = await fetch("/api/build", { cache: "no-store" })
    .then((answer) => answer.ok ? answer.json() : undefined)
    .catch(() => undefined); // The next connection asks again.
  ownBuild ??= build?.id;
  if (!build || build.id === ownBuild || outdated) return;
  outdated = true;
  setTimeout(reloadWhenIdle, WAIT_MS);
}

function reloadWhenIdle(told = false) {
  if (![...typed].some(holdsWork)) return location.reload();
  if (!told) notify("War Council was upgraded. Finish what you are typing, then reload.", true);
  setTimeout(() => reloadWhenIdle(true), WAIT_MS);
}

addEventListener("input", ({ target }) => {
  for (const entry of typed) if (!holdsWork(entry)) typed.delete(entry[0]);
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (isField && !NOT_TYPED.includes(target.type)) typed.set(target, false);
}, { capture: true });

addEventListener("submit", ({ target }) => {
  for (const field of typed.keys()) if (field.form === target) typed.set(field, true);
}, { capture: true });

// Pages without a socket never reconnect, so they ask whenever they are looked at.
addEventListener("focus", checkBuild);
checkBuild();

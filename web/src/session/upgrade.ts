/** Reloads the page once the server runs another build, but never over what is being typed. */

import type { Schemas } from "../api/types.ts";
import { notify } from "../ui/Toast.tsx";

/** Long enough for a command that waited out the upgrade to be sent again first. */
const WAIT_MS = 2000;
const NOT_TYPED = ["checkbox", "radio", "range", "color", "file", "search"];

const typedIn = new Set<HTMLInputElement | HTMLTextAreaElement>();
let ownBuild: string | undefined;
let outdated = false;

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
  if (![...typedIn].some((field) => field.isConnected && field.value)) return location.reload();
  if (!told) notify("War Council was upgraded. Finish what you are typing, then reload.", true);
  setTimeout(() => reloadWhenIdle(true), WAIT_MS);
}

addEventListener("input", ({ target }) => {
  for (const field of typedIn) if (!field.isConnected) typedIn.delete(field);
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (isField && !NOT_TYPED.includes(target.type)) typedIn.add(target);
}, { capture: true });

// Pages without a socket never reconnect, so they ask whenever they are looked at.
addEventListener("focus", checkBuild);
checkBuild();

/** The ready unit types and boards, and the default rules. They are fetched once. */

import { signal } from "@preact/signals";
import { api, retrying } from "./client.ts";
import type { Schemas } from "./types.ts";

type Library = Schemas["Library"];

const arrived = signal<Omit<Library, "rules">>({ units: {}, boards: {} });
let asked: Promise<Library> | undefined;

export function fetchLibrary(): Promise<Library> {
  return asked ??= retrying(() => api("").GET("/api/library")).then((fetched) =>
    arrived.value = fetched as Library
  );
}

/** For drawing: it is empty at first, and fills in by itself. */
export function library() {
  fetchLibrary();
  return arrived.value;
}

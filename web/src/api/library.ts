/** The ready unit types and boards, and the default rules. They are fetched once. */

import { signal } from "@preact/signals";
import { api, insist } from "./client.ts";
import type { Schemas } from "./types.ts";

type Library = Schemas["Library"];

const arrived = signal<Omit<Library, "rules">>({ units: {}, boards: {} });
let asked: Promise<Library> | undefined;

export function fetchLibrary(): Promise<Library> {
  return asked ??= insist(() => api("").GET("/api/library")).then((it) =>
    arrived.value = it as Library
  );
}

/** For drawing: it is empty at first, and fills in by itself. */
export function library() {
  fetchLibrary();
  return arrived.value;
}

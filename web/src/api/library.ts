import { signal } from "@preact/signals";
import { api, insist } from "./client.ts";
import type { Schemas } from "./types.ts";

type Library = Pick<Schemas["Library"], "units" | "boards">;

const fetched = signal<Library>({ units: {}, boards: {} });
let asked = false;

/** The ready unit types and boards. It is empty at first, and fills in by itself. */
export function library(): Library {
  if (!asked) {
    insist(() => api("").GET("/api/library")).then((it) =>
      fetched.value = it as unknown as Library
    );
  }
  asked = true;
  return fetched.value;
}

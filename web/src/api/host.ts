import { type Api, api } from "./client.ts";
import { storageSlot } from "./storage.ts";

export const hostKey = storageSlot(localStorage, "host-key", "");

/** For what lies outside any game. */
export function asHost(): Api {
  return api(hostKey.get());
}

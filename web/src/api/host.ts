import { type Api, api } from "./client.ts";
import { storageSlot } from "./storage.ts";

export const hostKey = storageSlot(localStorage, "host-key", "");

/** A client with the host key, for requests outside any one game. */
export function asHost(): Api {
  return api(hostKey.get());
}

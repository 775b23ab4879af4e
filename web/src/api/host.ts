import { hostKey } from "../session/storage.ts";
import { type Api, api } from "./client.ts";

/** For what lies outside any game. */
export function asHost(): Api {
  return api(hostKey.get());
}

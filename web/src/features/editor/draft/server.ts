/** The calls that keep drafts on the server. */

import * as browserStore from "idb-keyval";
import { Refused, unwrap } from "../../../api/client.ts";
import { asHost } from "../../../api/host.ts";
import { randomId } from "../../../api/ids.ts";
import type { Schemas } from "../../../api/types.ts";
import type { Json } from "../../../ui/forms/record.ts";
import { edits, equal } from "./merging.ts";

/** A draft's content on the server. No revision means that the server has no such draft. */
export interface Version {
  revision?: string;
  scenario: Json;
}

const PATH = "/api/drafts/{draft}";
const TIMEOUT_MS = 20_000;
const SLOWEST_BYTES_PER_MS = 20;
/** The key under which the first release stored its single draft in the browser. */
const BROWSER_DRAFT = "warcouncil.draft";
const BROWSER_DRAFT_ID = "warcouncil.draft-id";

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return error instanceof Refused && codes.includes(error.problem.code);
}

export function listDrafts(): Promise<Schemas["ListedDraft"][]> {
  return unwrap(asHost().GET("/api/drafts", { signal: AbortSignal.timeout(TIMEOUT_MS) }));
}

export function fetchDraft(draft: string, fill = false): Promise<Schemas["ScenarioDraft"]> {
  return unwrap(asHost().GET(PATH, { params: { path: { draft }, query: { fill } } }));
}

/** Fetches a draft with its defaults filled in, or nothing if there is no such draft. */
export async function findDraft(draft: string): Promise<Schemas["ScenarioDraft"] | undefined> {
  try {
    return await fetchDraft(draft, true);
  } catch (error) {
    if (!isRefusal(error, "unknown_draft")) throw error;
  }
}

export function deleteDraft(draft: string) {
  return unwrap(asHost().DELETE(PATH, { params: { path: { draft } } }));
}

/** Sends what differs from `base`, and returns the new revision. `key` makes a retry safe. */
export async function saveDraft(draft: string, base: Version, scenario: Json, key?: string) {
  const params = { path: { draft }, header: { "idempotency-key": key } };
  const sending = <Body>(body: Body) => {
    const timeout = TIMEOUT_MS + JSON.stringify(body).length / SLOWEST_BYTES_PER_MS;
    return { params, body, signal: AbortSignal.timeout(Math.round(timeout)) };
  };
  if (!base.revision) return (await unwrap(asHost().PUT(PATH, sending({ scenario })))).revision;
  const made = edits(base.scenario, scenario);
  if (!made.length) return base.revision;
  const changes = {
    revision: base.revision,
    remove: made.filter(({ value }) => value === undefined).map(({ path }) => path),
    set: made.flatMap(({ path, value }) => value === undefined ? [] : [{ path, value }]),
  };
  return (await unwrap(asHost().PATCH(PATH, sending(changes)))).revision;
}

/** Moves the first release's browser-only draft to the server. Returns its id, if any. */
export async function migrateBrowserDraft(): Promise<string | undefined> {
  const scenario = await browserStore.get<Json>(BROWSER_DRAFT);
  if (!scenario) return;
  // The id is stored first, so that a second try or a second tab makes no second draft.
  let id = randomId();
  await browserStore.update<string>(BROWSER_DRAFT_ID, (stored) => id = stored ?? id);
  try {
    await saveDraft(id, { scenario: {} }, scenario);
  } catch (error) {
    if (!isRefusal(error, "draft_exists")) throw error;
    if (!equal((await fetchDraft(id)).scenario, scenario)) {
      await browserStore.del(BROWSER_DRAFT_ID);
      return migrateBrowserDraft();
    }
  }
  await browserStore.del(BROWSER_DRAFT);
  return id;
}

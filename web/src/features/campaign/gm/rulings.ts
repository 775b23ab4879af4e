/** The GM's rulings on requests, and the words that go with them. */

import type { Schemas } from "../../../api/types.ts";
import type { Council } from "../state/store.ts";

export function rulingWords({ session, campaign }: Council, request: string) {
  return session.kept(`ruling ${campaign.cycle} ${request}`, "");
}

/** Without a choice, it keeps the present one, or takes the suggestion. */
export function rule(council: Council, id: string, choice?: Schemas["Request"]["suggestion"]) {
  const { cycle, requests: { [id]: request } } = council.campaign;
  const typed = rulingWords(council, id);
  const waiting = council.session.outbox.waiting.value
    .map((entry) => entry.request?.body as Partial<Schemas["AnswerRequest"]> | undefined)
    .findLast((body) => body?.type === "answer" && body.request === id);
  return council.gm({
    type: "answer",
    cycle,
    request: id,
    choice: choice ?? waiting?.choice ?? request.answer ?? request.suggestion,
    words: typed.value || waiting?.words || request.words,
  }, { spends: [typed] });
}

/** Sends all that has been typed for this phase's rulings and reports, before the phase ends. */
export function sendTyped(council: Council) {
  for (const id of Object.keys(council.campaign.requests)) {
    if (rulingWords(council, id).value) rule(council, id);
  }
  council.drafts.saveAll();
}

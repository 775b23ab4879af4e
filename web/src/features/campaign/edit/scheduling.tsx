/** Lets the GM apply a change now, or schedule it for the start of a later cycle. */

import type { Signal } from "@preact/signals";
import type { Edit } from "../../../api/types.ts";
import type { SendOptions } from "../../../session/session.ts";
import { bound, Choice } from "../../../ui/forms/fields.tsx";
import { notify } from "../../../ui/Toast.tsx";
import type { CampaignStore } from "../state/store.ts";

const CYCLES_AHEAD = 60;

/** A field for the cycle in which a change happens. An empty value means now. */
export function When({ store, cycle }: { store: CampaignStore; cycle: Signal<string> }) {
  const first = store.campaign.cycle + 1;
  const choices = Array.from(
    { length: CYCLES_AHEAD },
    (_, n): [string, string] => [String(first + n), `At the start of cycle ${first + n}`],
  );
  // A stored choice may name a cycle that has begun since.
  if (cycle.value && Number(cycle.value) < first) {
    choices.unshift([cycle.value, `Cycle ${cycle.value}, which has begun`]);
  }
  return <Choice label="When" {...bound(cycle)} of={[["", "Now"], ...choices]} />;
}

export async function decree(
  store: CampaignStore,
  when: string,
  rest: { edits?: Edit[]; text?: string; to?: "gm" | "everyone" | string[] },
  sending: Partial<SendOptions>,
) {
  const cycle = Number(when) || undefined;
  const done = await store.gm({ type: "decree", cycle, ...rest }, sending);
  if (done && when) notify(`Scheduled for cycle ${when}.`);
  return done;
}

import type { GmCommand } from "../api/types.ts";
import { titled } from "../words.ts";

const NAMES: Partial<Record<GmCommand["type"], string>> = {
  answer: "A ruling",
  answer_narrative: "The answer to a narrative order",
  check: "A skill check",
  decree: "An edit or event",
  end: "End the campaign",
  unschedule: "Call off what was scheduled",
};

/** For the list of what is waiting or was refused. */
export function describe({ type }: GmCommand): string {
  return NAMES[type] ?? titled(type);
}

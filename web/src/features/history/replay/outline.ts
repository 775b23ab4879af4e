/** Which steps a replay has, and where its rounds and cycles begin. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { retrying } from "../../../api/client.ts";
import type { Schemas } from "../../../api/types.ts";
import type { Session } from "../../../session/session.ts";

type Mark = Schemas["Mark"];

export interface Replayed {
  /** Whether to replay the GM's view instead of the seat's own. */
  full: boolean;
  /** The battle to replay. Without one, the campaign is replayed. */
  battle?: string;
}

export function replayPage({ full, battle }: Replayed): string {
  return `${full ? "full-" : ""}replay${battle ? `:${battle}` : ""}`;
}

export function replayedBy(page = ""): Replayed | undefined {
  const match = page.match(/^(full-)?replay(?::(.+))?$/);
  return match ? { full: Boolean(match[1]), battle: match[2] } : undefined;
}

/** Fetches the list of replay steps, which grows with the live game. A refusal empties it. */
export function useOutline(session: Session, full: boolean): { marks?: Mark[]; failure?: string } {
  const outline = useSignal<{ full: boolean; marks?: Mark[]; failure?: string }>({ full });
  const queue = useRef(Promise.resolve());

  async function extend() {
    let marks = outline.value.full === full && outline.value.marks || [];
    try {
      for (let after: number | undefined = marks.at(-1)?.seq ?? 0; after !== undefined;) {
        const params = { path: { game: session.game }, query: { after, full } };
        const page: Schemas["Outline"] = await retrying(() =>
          session.api.GET("/api/games/{game}/replay/outline", { params })
        );
        [marks, after] = [marks.concat(page.marks), page.next];
      }
      outline.value = { full, marks };
    } catch (error) {
      outline.value = { full, failure: (error as Error).message };
    }
  }

  useEffect(() => void (queue.current = queue.current.then(extend)), [full, session.view.seq]);
  return outline.value.full === full ? outline.value : {};
}

/** The names of the battles that were ever in view, by id. */
export function battlesIn(marks: Mark[]): Map<string, string> {
  const touched = marks.flatMap((mark) => Object.entries(mark.battles));
  return new Map(touched.flatMap(([id, { name }]) => name ? [[id, name]] : []));
}

export interface Track {
  seqs: number[];
  /** Rounds or cycles, each with the index of its first step. A rewind can repeat one. */
  chapters: { title: string; start: number }[];
}

export function trackOf(marks: Mark[], battle?: string): Track {
  const { seqs, chapters }: Track = { seqs: [], chapters: [] };
  const begun = new Set<string>();
  let now: Partial<Mark & Schemas["BattleMark"]> = {};
  let current = "";
  for (const mark of marks) {
    const change = battle ? Object.hasOwn(mark.battles, battle) && mark.battles[battle] : mark;
    if (!change) continue;
    now = { ...now, ...change };
    if (!battle && !mark.on_map) continue;
    const title = !battle
      ? `Cycle ${now.cycle}`
      : now.stage === "setup"
      ? "Set-up"
      : now.stage === "fighting"
      ? `Round ${now.round}`
      : "Aftermath";
    if (title !== current) {
      chapters.push({ title: begun.has(title) ? `${title}, again` : title, start: seqs.length });
      begun.add(current = title);
    }
    seqs.push(mark.seq);
  }
  return { seqs, chapters };
}

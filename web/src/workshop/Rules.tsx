import { RuleFields } from "../game/RuleFields.tsx";
import type { Draft } from "./draft.ts";

export function Rules({ draft }: { draft: Draft }) {
  const { rules, champions } = draft.doc;
  return (
    <div class="scrolls">
      <div class="sheet">
        <h2>House rules</h2>
        <p>The defaults follow the rulebooks. You can change them during the game too.</p>
        <RuleFields
          key={draft.canRedo}
          {...{ rules, champions }}
          hasMap
          onChange={(rules) => draft.set({ rules }, "rules")}
        />
      </div>
    </div>
  );
}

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
          {...{ rules, champions }}
          hasMap
          onChange={(rules, typing) => draft.set({ rules }, typing)}
        />
      </div>
    </div>
  );
}

import { PHASES } from "../../api/enums.ts";
import type { Campaign } from "../../api/types.ts";
import { titled } from "../../ui/words.ts";

export function Phases({ campaign }: { campaign: Campaign }) {
  return (
    <div class="track phases" tabindex={0} role="group" aria-label="Phase">
      <b>Cycle {campaign.cycle}</b>
      <ol>
        {PHASES.map((phase) => (
          <li key={phase} aria-current={phase === campaign.phase && !campaign.ended}>
            {titled(phase)}
          </li>
        ))}
      </ol>
    </div>
  );
}

import { useEffect } from "preact/hooks";
import { Log } from "../../session/log/Log.tsx";
import { Button } from "../../ui/Button.tsx";
import { Count } from "../../ui/Count.tsx";
import { titled } from "../../ui/words.ts";
import { Battles } from "./Battles.tsx";
import type { Council, Tab } from "./state/store.ts";
import { Forces } from "./forces/Forces.tsx";
import { GmStatus } from "./gm/GmStatus.tsx";
import { Inbox, waiting } from "./gm/Inbox.tsx";
import { MapTools } from "./map/MapTools.tsx";
import { WarMap } from "./map/CampaignMap.tsx";
import { PAPERS } from "./state/mailbox.ts";
import { Phases } from "./Phases.tsx";
import { Realm } from "./Realm.tsx";
import { Reports } from "./Reports.tsx";
import { Status } from "./Status.tsx";
import { Talk } from "./Talk.tsx";

const TOLD_ELSEWHERE = new Set<string>(PAPERS);

function CampaignLog({ council: { session } }: { council: Council }) {
  const events = session.events.value.filter((it) => !it.battle && !TOLD_ELSEWHERE.has(it.type));
  return <Log session={session} events={events} />;
}

const TABS = {
  inbox: Inbox,
  forces: Forces,
  reports: Reports,
  talk: Talk,
  realm: Realm,
  log: CampaignLog,
};

export function CampaignPage({ council }: { council: Council }) {
  const { campaign, papers, session: { runsGame } } = council;
  const tabs = (Object.keys(TABS) as Tab[]).filter((it) => runsGame || it !== "inbox");
  const tab = tabs.includes(council.tab.value) ? council.tab.value : "forces";
  const { reports, talk } = papers.unreadCounts;
  const counts: Partial<Record<Tab, { number: number; of: string }>> = {
    inbox: { number: waiting(council), of: "waiting" },
    talk: { number: talk, of: "unread" },
    reports: { number: reports, of: "unread" },
  };
  const Content = TABS[tab];

  useEffect(() => council.drafts.watch(), []);

  return (
    <main class="table campaign" aria-busy={council.busy}>
      <div class="stage">
        <Phases campaign={campaign} />
        <WarMap council={council}>
          <MapTools council={council} />
        </WarMap>
      </div>
      <div class="panel">
        {runsGame && !campaign.ended
          ? <GmStatus council={council} />
          : <Status council={council} />}
        <Battles council={council} />
        <nav class="tabs" aria-label="Panel">
          {tabs.map((it) => (
            <Button
              key={it}
              look="quiet"
              pressed={it === tab}
              onPress={() => council.tab.value = it}
            >
              {titled(it)}
              {counts[it] && <Count {...counts[it]} />}
            </Button>
          ))}
        </nav>
        <Content council={council} />
      </div>
    </main>
  );
}

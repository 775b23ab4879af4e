import { useRef } from "preact/hooks";
import { Log } from "../game/Log.tsx";
import { Button } from "../ui/Button.tsx";
import { titled } from "../words.ts";
import { Battles } from "./Battles.tsx";
import type { Council, Tab } from "./council.ts";
import { Forces } from "./Forces.tsx";
import { GmStatus } from "./gm/GmStatus.tsx";
import { Inbox, waiting } from "./gm/Inbox.tsx";
import { MapTools, WarMap } from "./map/WarMap.tsx";
import { Phases } from "./Phases.tsx";
import { Realm } from "./Realm.tsx";
import { Reports } from "./Reports.tsx";
import { Status } from "./Status.tsx";
import { Talk, unread } from "./Talk.tsx";

const TOLD_ELSEWHERE = new Set(["report", "orders", "message"]);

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
  const { campaign, session: { isGm } } = council;
  const tabs = (Object.keys(TABS) as Tab[]).filter((it) => isGm || it !== "inbox");
  const tab = tabs.includes(council.tab.value) ? council.tab.value : "forces";
  // A clock may run on past Narration, and then nothing else says that a report has come.
  const reportsRead = useRef(council.view.seq);
  if (tab === "reports") reportsRead.current = council.view.seq;
  const reports = council.kept.filter((it) => it.type === "report" && it.seq > reportsRead.current);
  const counts: Partial<Record<Tab, number>> = {
    inbox: waiting(council),
    talk: unread(council),
    reports: new Set(reports.map((it) => it.cycle)).size,
  };
  const Content = TABS[tab];
  return (
    <main class="table campaign" aria-busy={council.busy}>
      <div class="stage">
        <Phases campaign={campaign} />
        <WarMap council={council}>
          <MapTools council={council} />
        </WarMap>
      </div>
      <div class="panel">
        {isGm && !campaign.ended ? <GmStatus council={council} /> : <Status council={council} />}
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
              {!!counts[it] && <b class="count">{counts[it]}</b>}
            </Button>
          ))}
        </nav>
        <Content council={council} />
      </div>
    </main>
  );
}

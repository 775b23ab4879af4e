import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { EventOf, GameEvent } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { copy } from "../../ui/clipboard.ts";
import { Choice } from "../../ui/forms/fields.tsx";
import { ReportDrafts } from "./gm/ReportDrafts.tsx";
import { LinkedText } from "./LinkedText.tsx";
import type { CampaignStore } from "./state/store.ts";

const HEADING = "## ";

export function Reports({ store }: { store: CampaignStore }) {
  const { mailbox } = store;
  const [allReports, allOrders] = [mailbox.of("report"), mailbox.of("orders")];
  const reported = new Set([...allReports, ...allOrders].map((event) => event.cycle!));
  const cycles = [...reported].sort((a, b) => b - a).map(String);
  const chosen = useSignal("");
  const cycle = cycles.includes(chosen.value) ? chosen.value : cycles[0];
  const ofCycle = (event: { cycle?: number }) => String(event.cycle) === cycle;
  const reports = allReports.filter(ofCycle)
    .sort((a, b) => b.seq - a.seq || +!a.faction - +!b.faction);
  // News that no report contains, which happens when the GM rewrites a report.
  const leftOut = mailbox.news(Number(cycle)).filter((news) =>
    !reports.some(({ text }) => text.includes(news.text))
  );

  useEffect(() => mailbox.markRead([...allReports, ...mailbox.news()]));

  if (store.reportEdits.areOpen) return <ReportDrafts store={store} />;
  return (
    <div class="page" tabindex={0}>
      <News
        store={store}
        title={allReports.length ? "Since the last report" : "News"}
        news={mailbox.news()}
      />
      {cycles.length === 0 && <p class="muted">The first reports come at Narration.</p>}
      {cycles.length > 1 && (
        <Choice
          label="Cycle"
          value={cycle}
          of={cycles.map((number) => [number, `Cycle ${number}`])}
          onChange={(picked) => chosen.value = picked === cycles[0] ? "" : picked}
        />
      )}
      <News store={store} title={`Besides the report of cycle ${cycle}`} news={leftOut} />
      {reports.map((report) => (
        <Report key={`${report.seq} ${report.faction}`} store={store} report={report} />
      ))}
      {allOrders.filter(ofCycle).map(({ faction, text }) => (
        <details key={faction} open={!reports.length}>
          <summary>The orders of {store.factionName(faction)} in cycle {cycle}</summary>
          {text.split("\n").map((line, n) => (
            <p key={n} class="slip">
              <LinkedText store={store} text={line} />
            </p>
          ))}
        </details>
      ))}
    </div>
  );
}

function News({ store, title, news }: { store: CampaignStore; title: string; news: GameEvent[] }) {
  return news.length === 0 ? null : (
    <section class="report" aria-label={title}>
      <h2>{title}</h2>
      {news.map(({ text }, n) => (
        <p key={n} class="slip prose">
          <LinkedText store={store} text={text} />
        </p>
      ))}
    </section>
  );
}

function Report({ store, report }: { store: CampaignStore; report: EventOf<"report"> }) {
  const { faction, cycle, text, markdown, last } = report;
  const title = `Cycle ${cycle}${last ? ", the end" : ""}: ${
    faction ? store.factionName(faction) : "what everyone knows"
  }`;
  return (
    <article class="report" aria-label={title} style={faction && store.tint(faction)}>
      <h2 class={faction && "flagged"}>{title}</h2>
      {text.split("\n").filter(Boolean).map((line, n) =>
        line.startsWith(HEADING) ? <h3 key={n}>{line.slice(HEADING.length)}</h3> : (
          <p key={n}>
            <LinkedText store={store} text={line} />
          </p>
        )
      )}
      <div class="row">
        <Button onPress={() => copy(markdown, "the report, as Markdown")}>Copy as Markdown</Button>
      </div>
    </article>
  );
}

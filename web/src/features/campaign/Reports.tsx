import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { EventOf, GameEvent } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { copy } from "../../ui/clipboard.ts";
import { Choice } from "../../ui/forms/fields.tsx";
import type { Council } from "./state/store.ts";
import { ReportDrafts } from "./gm/ReportDrafts.tsx";
import { Linked } from "./LinkedText.tsx";

const HEADING = "## ";

export function Reports({ council }: { council: Council }) {
  const { papers } = council;
  const [allReports, allOrders] = [papers.of("report"), papers.of("orders")];
  const cycles = [...new Set([...allReports, ...allOrders].map((it) => it.cycle!))].sort((a, b) =>
    b - a
  ).map(String);
  const chosen = useSignal("");
  const cycle = cycles.includes(chosen.value) ? chosen.value : cycles[0];
  const ofCycle = (paper: { cycle?: number }) => String(paper.cycle) === cycle;
  const reports = allReports.filter(ofCycle)
    .sort((a, b) => b.seq - a.seq || +!a.faction - +!b.faction);
  // The GM may have rewritten the report without it.
  const leftOut = papers.news(Number(cycle)).filter((news) =>
    !reports.some(({ text }) => text.includes(news.text))
  );

  useEffect(() => papers.markRead([...allReports, ...papers.news()]));

  if (council.drafts.areOpen) return <ReportDrafts council={council} />;
  return (
    <div class="page" tabindex={0}>
      <News
        council={council}
        title={allReports.length ? "Since the last report" : "News"}
        news={papers.news()}
      />
      {cycles.length === 0 && <p class="muted">The first reports come at Narration.</p>}
      {cycles.length > 1 && (
        <Choice
          label="Cycle"
          value={cycle}
          of={cycles.map((it) => [it, `Cycle ${it}`])}
          onChange={(it) => chosen.value = it === cycles[0] ? "" : it}
        />
      )}
      <News council={council} title={`Besides the report of cycle ${cycle}`} news={leftOut} />
      {reports.map((report) => (
        <Report key={`${report.seq} ${report.faction}`} council={council} report={report} />
      ))}
      {allOrders.filter(ofCycle).map(({ faction, text }) => (
        <details key={faction} open={!reports.length}>
          <summary>The orders of {council.factionName(faction)} in cycle {cycle}</summary>
          {text.split("\n").map((line, n) => (
            <p key={n} class="slip">
              <Linked council={council} text={line} />
            </p>
          ))}
        </details>
      ))}
    </div>
  );
}

function News({ council, title, news }: { council: Council; title: string; news: GameEvent[] }) {
  return news.length === 0 ? null : (
    <section class="report" aria-label={title}>
      <h2>{title}</h2>
      {news.map(({ text }, n) => (
        <p key={n} class="slip prose">
          <Linked council={council} text={text} />
        </p>
      ))}
    </section>
  );
}

function Report({ council, report }: { council: Council; report: EventOf<"report"> }) {
  const { faction, cycle, text, markdown, last } = report;
  const title = `Cycle ${cycle}${last ? ", the end" : ""}: ${
    faction ? council.factionName(faction) : "what everyone knows"
  }`;
  return (
    <article class="report" aria-label={title} style={faction && council.tint(faction)}>
      <h2 class={faction && "flagged"}>{title}</h2>
      {text.split("\n").filter(Boolean).map((line, n) =>
        line.startsWith(HEADING) ? <h3 key={n}>{line.slice(HEADING.length)}</h3> : (
          <p key={n}>
            <Linked council={council} text={line} />
          </p>
        )
      )}
      <div class="row">
        <Button onPress={() => copy(markdown, "the report, as Markdown")}>Copy as Markdown</Button>
      </div>
    </article>
  );
}

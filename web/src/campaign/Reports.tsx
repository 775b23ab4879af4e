import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { EventOf } from "../api/types.ts";
import { Button } from "../ui/Button.tsx";
import { copy } from "../ui/clipboard.ts";
import { Choice } from "../ui/fields.tsx";
import type { Council } from "./council.ts";
import { ReportDrafts } from "./gm/ReportDrafts.tsx";

const HEADING = "## ";

export function Reports({ council }: { council: Council }) {
  const { campaign, session } = council;
  const papers = council.kept.filter((it) => it.type === "report" || it.type === "orders");
  const cycles = [...new Set(papers.map((it) => String(it.cycle)))].reverse();
  const chosen = useSignal("");
  const cycle = cycles.includes(chosen.value) ? chosen.value : cycles[0];
  const ofCycle = papers.filter((it) => String(it.cycle) === cycle);
  const reports = ofCycle.filter((it) => it.type === "report").sort((a, b) =>
    +!a.faction - +!b.faction
  );
  if (session.isGm && campaign.phase === "resolution" && !campaign.ended) {
    return <ReportDrafts council={council} />;
  }
  return (
    <div class="page" tabindex={0}>
      {cycles.length === 0 && <p class="muted">The first reports come at Narration.</p>}
      {cycles.length > 1 && (
        <Choice
          label="Cycle"
          value={cycle}
          of={cycles.map((it) => [it, `Cycle ${it}`])}
          onChange={(it) => chosen.value = it === cycles[0] ? "" : it}
        />
      )}
      {reports.map((report) => (
        <Report key={report.faction ?? ""} council={council} report={report} />
      ))}
      {ofCycle.filter((it) =>
        it.type === "orders"
      ).map(({ faction, text }) => (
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

function Report({ council, report }: { council: Council; report: EventOf<"report"> }) {
  const { faction, cycle, text, markdown } = report;
  const title = `Cycle ${cycle}: ${faction ? council.factionName(faction) : "what everyone knows"}`;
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

/** Text in which each province's name leads to it on the map. */
export function Linked({ council, text }: { council: Council; text: string }) {
  const { provinces, factions, units } = council.view;
  const { ids, names } = useMemo(() => {
    const ids = new Map(Object.entries(provinces).map(([id, { name }]) => [name, id]));
    // Longer names come first, so that "Tidewatch League" is not taken for "Tidewatch".
    const all = [provinces, factions, units].flatMap((it) =>
      Object.values(it).map(({ name }) => name)
    )
      .filter((name) => text.includes(name)).sort((a, b) => b.length - a.length);
    const escaped = all.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    return {
      ids,
      names: new RegExp(`(?<![\\p{L}\\d])(${escaped.join("|") || "$^"})(?![\\p{L}\\d])`, "u"),
    };
  }, [provinces, text]);

  function show(id: string) {
    council.followed.value = council.cursor.value = council.province.value = id;
  }

  return (
    <>
      {text.split(names).map((part, n) =>
        n % 2 && ids.has(part)
          ? (
            <button key={n} type="button" class="link" onClick={() => show(ids.get(part)!)}>
              {part}
            </button>
          )
          : part
      )}
    </>
  );
}

/** The reports as they would go out, for the GM to rewrite during Resolution. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { insist } from "../../api/client.ts";
import type { Schemas } from "../../api/types.ts";
import { Button } from "../../ui/Button.tsx";
import { Form } from "../../ui/fields.tsx";
import type { Council } from "../council.ts";

export function ReportDrafts({ council }: { council: Council }) {
  const { session: { api, game }, campaign: { cycle }, view: { seq } } = council;
  const drafts = useSignal<Record<string, Schemas["Draft"]>>({});

  useEffect(() => {
    const params = { path: { game, cycle } };
    // It is refused only once the phase is over, and then this page goes too.
    insist(() => api.GET("/api/games/{game}/cycles/{cycle}/reports", { params }))
      .then((found) => seq === council.view.seq && (drafts.value = found), () => {});
  }, [seq]);

  return (
    <div class="page">
      <p class="muted">
        These go out when you publish the results. They follow your rulings, and the suggestions
        where you have made none. A line that starts with ## is a heading.
      </p>
      {Object.entries(drafts.value).map(([audience, draft]) => (
        <Draft key={audience} {...{ council, audience, draft }} />
      ))}
    </div>
  );
}

function Draft(
  { council, audience, draft }: { council: Council; audience: string; draft: Schemas["Draft"] },
) {
  const { session, campaign } = council;
  const typed = session.kept<string | undefined>(`report ${campaign.cycle} ${audience}`, undefined);
  const faction = audience.slice("faction:".length);
  const reader = audience === "public" ? "everyone" : council.factionName(faction);

  const route = "/cycles/{cycle}/reports/{audience}";
  const command = { what: `The report for ${reader}`, path: { audience }, spends: [typed] };
  const save = () => session.send(`PUT ${route}`, { ...command, body: { text: typed.value! } });
  const reset = () => session.send(`DELETE ${route}`, command);

  const edited = campaign.reports[audience];
  return (
    <Form class="stack tight" onSubmit={save}>
      <label>
        <b>The report for {reader}</b>
        <textarea
          rows={9}
          value={typed.value ?? edited?.text ?? draft.text}
          onInput={(event) => typed.value = event.currentTarget.value}
          // So that nothing typed is left behind when the GM goes on to publish.
          onChange={save}
        />
      </label>
      {edited && draft.outdated && (
        <details class="callout">
          <summary>The cycle has turned out otherwise since you edited this</summary>
          <p class="prose">{draft.draft}</p>
        </details>
      )}
      <div class="row spread">
        <span class="muted">
          {typed.value !== undefined
            ? "Saves when you leave the box."
            : edited
            ? "✓ Saved, in your words."
            : "As drafted."}
        </span>
        {edited && <Button onPress={reset}>Go back to the draft</Button>}
      </div>
    </Form>
  );
}

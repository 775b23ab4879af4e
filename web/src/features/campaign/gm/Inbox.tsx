/** Everything that waits for the GM: reminders, ruling requests, narrative orders, encounters. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Edit, Schemas } from "../../../api/types.ts";
import { Button } from "../../../ui/Button.tsx";
import { Dialog } from "../../../ui/Dialog.tsx";
import { Form, Prose } from "../../../ui/forms/fields.tsx";
import { titled } from "../../../ui/words.ts";
import type { Council } from "../state/store.ts";
import { attachedTo, Attachments } from "../edit/Attachments.tsx";
import { Linked } from "../LinkedText.tsx";
import { CheckButton } from "./CheckButton.tsx";
import { Encounters } from "./Encounters.tsx";
import { rule, rulingWords } from "./rulings.ts";

const [GRANTED, REFUSED] = ["It is done.", "It comes to nothing."];

function narrativeOrders({ campaign }: Council) {
  return Object.entries(campaign.plans).flatMap(([faction, { narrative }]) =>
    Object.entries(narrative).map(([id, order]) => ({ id, faction, ...order }))
  ).filter(({ id }) => !campaign.answered.includes(id));
}

export function waiting(council: Council): number {
  const { requests, scheduled } = council.campaign;
  return narrativeOrders(council).length + Object.values(scheduled).filter((it) => it.due).length +
    Object.values(requests).filter((it) => !it.answer).length;
}

export function Inbox({ council }: { council: Council }) {
  const { cycle, phase, requests, scheduled } = council.campaign;
  const orders = narrativeOrders(council);
  const open = Object.values(requests).some((it) => !it.answer);
  const page = useRef<HTMLDivElement>(null);

  // Each phase brings its own requests, at the top.
  useEffect(() => void page.current!.scrollTo(0, 0), [phase]);

  return (
    <div ref={page} class="page" tabindex={0}>
      {!waiting(council) && <p class="muted">No ruling or narrative order waits for you.</p>}
      {Object.entries(scheduled).filter(([, it]) => it.due).map((
        [id, { text, summary, failure }],
      ) => (
        <div key={id} class="callout">
          <p class="prose">
            <b>{failure ? "This could not be done:" : "Reminder:"}</b> {text}{" "}
            {failure && `${summary} ${failure}`}
          </p>
          <div class="row">
            <Button onPress={() => council.gm({ type: "unschedule", id })}>Dismiss</Button>
          </div>
        </div>
      ))}
      {Object.keys(requests).length > 0 && (
        <div class="row spread">
          <h3>Ruling requests</h3>
          <Button
            whyNot={!open && "All are answered."}
            onPress={() => council.gm({ type: "accept_suggestions", cycle })}
          >
            Accept all suggestions
          </Button>
        </div>
      )}
      {Object.entries(requests).map(([id, request]) => (
        <Ruling key={id} {...{ council, id, request }} />
      ))}
      {orders.length > 0 && (
        <div class="row spread">
          <h3>Narrative orders</h3>
          <Button
            onPress={() =>
              council.gm({
                type: "answer_narrative",
                orders: orders.map(({ id }) => id),
                text: GRANTED,
              })}
          >
            Grant all
          </Button>
        </div>
      )}
      {orders.map((order) => <NarrativeOrder key={order.id} council={council} order={order} />)}
      {phase === "resolution" && (
        <div class="row">
          <Button onPress={() => council.tab.value = "reports"}>
            Edit the reports before they go out
          </Button>
        </div>
      )}
      {phase !== "planning" && <Encounters council={council} />}
    </div>
  );
}

function Ruling(
  { council, id, request }: { council: Council; id: string; request: Schemas["Request"] },
) {
  const words = rulingWords(council, id);
  return (
    <div
      class={request.answer ? "slip" : "slip open"}
      role="group"
      aria-label={`Request of ${council.unitName(request.unit)}`}
    >
      <p>
        <Linked council={council} text={request.text} />
      </p>
      <div class="row">
        {request.choices.map((choice) => (
          <Button
            key={choice}
            pressed={choice === request.answer}
            onPress={() => rule(council, id, choice)}
          >
            {titled(choice)}
            {choice === request.suggestion && " (suggested)"}
          </Button>
        ))}
      </div>
      <details open={Boolean(words.value) || undefined}>
        <summary class="muted">{request.words || "Add words for the report"}</summary>
        <Form class="stack tight" onSubmit={() => rule(council, id)}>
          <Prose label="Your words" text={words} />
          <div class="row end">
            <Button submit>Save with the ruling</Button>
          </div>
        </Form>
      </details>
    </div>
  );
}

function NarrativeOrder(
  { council, order }: { council: Council; order: ReturnType<typeof narrativeOrders>[number] },
) {
  const [open, form] = [useSignal(false), `answer ${order.id}`];
  const [words, attached] = [council.session.kept(form, ""), attachedTo(council, form)];
  const answer = (text: string, edits: Edit[] = []) =>
    council.gm({ type: "answer_narrative", orders: [order.id], text, edits }, {
      spends: [words, attached],
    });
  return (
    <div class="slip open" style={council.tint(order.faction)}>
      <p class="muted">
        <b class="flagged">{council.factionName(order.faction)}</b> in cycle {order.cycle}
        {order.author !== council.factionName(order.faction) && `, by ${order.author}`}
        {order.unit && `, about ${council.unitName(order.unit)}`}
      </p>
      <p class="prose">{order.text}</p>
      <div class="row">
        <Button onPress={() => answer(GRANTED)}>Grant</Button>
        <Button onPress={() => answer(REFUSED)}>Refuse</Button>
        <Button onPress={() => open.value = true}>
          {words.value || attached.value.length ? "Finish the answer…" : "Answer…"}
        </Button>
        <CheckButton council={council} form={form} units={council.forces(order.faction)} />
      </div>
      {open.value && (
        <Dialog
          title="Answer a narrative order"
          onClose={() => open.value = false}
        >
          <p class="prose slip">{order.text}</p>
          <Attachments council={council} form={form} />
          <Form class="stack" onSubmit={() => answer(words.value, attached.value)}>
            <Prose label="Your answer" text={words} rows={4} />
            <div class="row end">
              <Button submit look="primary">Send the answer</Button>
            </div>
          </Form>
        </Dialog>
      )}
    </div>
  );
}

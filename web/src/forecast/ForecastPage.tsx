import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answer, type Reply } from "../api/client.ts";
import type { Schemas } from "../api/types.ts";
import type { Session } from "../game/session.ts";
import { Button } from "../ui/Button.tsx";
import { Amount, Choice, Form, named } from "../ui/fields.tsx";
import { attempt } from "../ui/Notices.tsx";
import { Lengths, Losses, Wins } from "./Charts.tsx";

const ROUTE = "/api/games/{game}/battles/{battle}/forecast";
const POLL_MS = 500;
const MOST_RUNS = 10_000;

export function ForecastPage({ session }: { session: Session }) {
  const chosen = useSignal("");
  const open = named(session.view.battles).filter(([id]) =>
    session.view.battles[id].stage !== "closed"
  );
  const [battle] = open.find(([id]) => id === chosen.value) ?? open[0];
  return (
    <main class="scrolls">
      <div class="sheet forecast-page">
        <h2>Forecast</h2>
        <p>
          The computer plays both sides from where the battle stands, with dice of its own. Only GMs
          see this, and the game is not changed.
        </p>
        {open.length > 1 && (
          <Choice
            label="Battle"
            value={battle}
            of={open}
            onChange={(it) => chosen.value = it}
          />
        )}
        <Runs key={battle} session={session} battle={battle} />
      </div>
    </main>
  );
}

function Runs({ session: { api, game, view }, battle }: { session: Session; battle: string }) {
  const params = { path: { game, battle } };
  const runs = useSignal(200);
  const job = useSignal<Schemas["Forecasting"] | undefined>(undefined);
  const { state, forecast } = job.value ?? {};
  const show = (reply: Reply<Schemas["Forecasting"]>) =>
    attempt(async () => job.value = await answer(reply));

  // There is none to show at first, or after a restart.
  const look = async () =>
    job.value = await answer(api.GET(ROUTE, { params })).catch(() => undefined);

  useEffect(() => void look(), []);
  useEffect(() => {
    const timer = state === "running" ? setTimeout(look, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [job.value]);

  function start() {
    const body = { runs: runs.value, seed: Math.floor(Math.random() * 1e6) };
    return show(api.PUT(ROUTE, { params, body }));
  }

  const done = forecast?.runs ?? 0;
  return (
    <>
      <Form class="row bottom" onSubmit={start}>
        <Amount label="Runs" number={runs} min={1} max={MOST_RUNS} />
        {state === "running"
          ? <Button onPress={() => show(api.DELETE(ROUTE, { params }))}>Stop</Button>
          : <Button submit look="primary">Play it out</Button>}
      </Form>
      {job.value && (
        <label>
          {done} of {job.value.runs} runs played
          {state === "running" && <progress value={done} max={job.value.runs} />}
        </label>
      )}
      {state === "failed" && (
        <p class="callout grave" role="alert">
          A run could not be finished. The server's log has the cause.
        </p>
      )}
      {forecast && (
        <>
          <Wins forecast={forecast} factions={view.factions} />
          <Lengths forecast={forecast} />
          <Losses forecast={forecast} factions={view.factions} />
        </>
      )}
    </>
  );
}

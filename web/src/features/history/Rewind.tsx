import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { unlessCancelled } from "../../api/client.ts";
import type { Schemas } from "../../api/types.ts";
import type { Session } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";
import { bound, Choice } from "../../ui/forms/fields.tsx";
import { load } from "../../ui/Toast.tsx";
import { Paused } from "./Paused.tsx";
import { type Point, PointText, RewindDialog } from "./RewindDialog.tsx";

const SHOWN = {
  command: undefined,
  turn: ["turn", "rewind"],
  phase: ["phase", "rewind"],
} satisfies Record<string, Point["kind"][] | undefined>;

export function Rewind({ session }: { session: Session }) {
  const { api, game, view } = session;
  const step = session.stored<keyof typeof SHOWN>("rewind.step", "command");
  const alone = session.stored("rewind.alone", "");
  const page = useSignal<Schemas["Points"] | undefined>(undefined);
  const chosen = useSignal<Point | undefined>(undefined);
  const open = session.openBattles;
  const battle = open.some(([id]) => id === alone.value) ? alone.value : undefined;

  function fetchPoints(before?: number) {
    const params = { path: { game }, query: { before, battle, kind: SHOWN[step.value] } };
    return load(() => api.GET("/api/games/{game}/rewind/points", { params }));
  }

  // Refresh only after a rewind: in a busy game, the list would shift under the pointer.
  const rewound = session.log.events.value.findLast((event) => event.type === "rewound")?.seq;
  const asked = useSignal(0);
  const listedAt = useSignal(view.seq);
  useEffect(() => {
    listedAt.value = view.seq;
    return unlessCancelled(fetchPoints(), (found) => page.value = found);
  }, [step.value, battle, rewound, asked.value]);

  async function showEarlier() {
    const shown = page.value!;
    const found = await fetchPoints(shown.next);
    if (found && page.value === shown) {
      page.value = { ...found, points: [...shown.points, ...found.points] };
    }
  }

  return (
    <section class="stack rewind">
      <h2>Rewind</h2>
      <Paused session={session} />
      <p class="muted">
        Pick the first thing to undo. You see what goes with it before anything changes.
      </p>
      <div class="row bottom">
        <Choice
          label="Go back to before a"
          {...bound(step)}
          of={[["command", "Command"], ["turn", "Turn"], ["phase", "Phase"]]}
        />
        {open.length > 0 && (
          <Choice
            label="What to rewind"
            value={battle ?? ""}
            of={[
              ["", "The whole game"],
              ...open.map(([id, battle]): [string, string] => [id, `${battle.name} alone`]),
            ]}
            onChange={(id) => alone.value = id}
          />
        )}
        {listedAt.value !== view.seq && (
          <Button look="quiet" onPress={() => asked.value++}>Show the latest</Button>
        )}
      </div>
      {page.value?.points.length === 0 && <p>There is no such point to go back to.</p>}
      <ol class="points" aria-label="Points in the history">
        {page.value?.points.map((point) => (
          <li key={point.position}>
            <PointText point={point} />
            <Button onPress={() => chosen.value = point}>
              {point.kind === "rewind" ? "Undo…" : "Go back…"}
            </Button>
          </li>
        ))}
        {page.value?.next && (
          <li>
            <Button look="quiet" onPress={showEarlier}>Show earlier</Button>
          </li>
        )}
      </ol>
      {chosen.value && (
        <RewindDialog
          session={session}
          before={chosen.value.position}
          battle={chosen.value.kind === "rewind" ? chosen.value.battle : battle}
          onClose={() => chosen.value = undefined}
        />
      )}
    </section>
  );
}

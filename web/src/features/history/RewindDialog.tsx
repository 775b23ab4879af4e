import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { unlessCancelled } from "../../api/client.ts";
import type { Schemas } from "../../api/types.ts";
import type { Session } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { bound, Choice } from "../../ui/forms/fields.tsx";
import { ask } from "../../ui/Toast.tsx";
import { counted, dated, listed } from "../../ui/words.ts";

export type Point = Schemas["Point"];

export function PointText({ point }: { point: Point }) {
  const { title = "", text, by, at } = point;
  return (
    <div>
      {title && <b>{`${title} `}</b>}
      {text.replace(title, "")}
      <small class="muted">{by && `${by}, `}{dated(new Date(at * 1000))}</small>
    </div>
  );
}

export function RewindDialog({ session, before, battle, onClose }: {
  session: Session;
  before: number;
  battle?: string;
  onClose(): void;
}) {
  const { api, game, view } = session;
  const preview = useSignal<Schemas["RewindPreview"] | undefined>(undefined);
  const dice = session.stored<"same" | "new">("rewind.dice", "same");
  const sending = useSignal(false);

  useEffect(() => {
    if (sending.value) return;
    const params = { path: { game }, query: { before, battle } };
    const asked = ask(api.GET("/api/games/{game}/rewind/preview", { params }));
    return unlessCancelled(asked, (found) => found ? preview.value = found : onClose());
  }, [view.seq]);

  async function rewind() {
    sending.value = true;
    const body = { before, battle, dice: dice.value };
    await session.send("POST /rewind", {
      what: `Rewind to ${preview.value!.to}`,
      body,
      resets: [dice],
    });
    onClose();
  }

  if (!preview.value) {
    return (
      <Dialog title="Rewind" onClose={onClose}>
        <p role="status">Working out what it would undo…</p>
      </Dialog>
    );
  }
  const { to, undone, undone_count, restored_count, keeps_orders, new_dice_for } = preview.value;
  const what = battle && view.battles[battle]?.name || "the game";
  return (
    <Dialog title={`Rewind ${what}?`} onClose={onClose}>
      <div class="stack">
        <p>
          It goes back to {to}, which undoes {counted(undone_count, "command")}
          {restored_count > 0 && ` and brings back ${restored_count}`}.
        </p>
        <ol class="points" aria-label="What is undone" tabindex={0}>
          {undone.map((point) => (
            <li key={point.position}>
              <PointText point={point} />
            </li>
          ))}
          {undone_count > undone.length && <li>And {undone_count - undone.length} before those.
          </li>}
        </ol>
        <Choice
          label="Dice"
          {...bound(dice)}
          of={[["same", "The same: what is done again rolls the same"], ["new", "New"]]}
        />
        {dice.value === "same" && new_dice_for.length > 0 && (
          <p>
            The dice are new all the same for {listed(new_dice_for)}:{" "}
            the key was revealed, or has changed since.
          </p>
        )}
        <p class="muted">
          {keeps_orders ? "Messages and that cycle's orders stay." : "Messages stay."}{" "}
          {view.campaign && !battle &&
            "Orders given for later cycles come back when their Planning reopens. "}
          Players are told, and timers and computer players wait for you. You can undo this.
        </p>
        <div class="row end">
          <Button onPress={onClose}>Cancel</Button>
          <Button
            look="primary"
            whyNot={sending.value
              ? "It is under way."
              : !undone_count && !restored_count && "There is nothing to undo."}
            onPress={rewind}
          >
            Rewind
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

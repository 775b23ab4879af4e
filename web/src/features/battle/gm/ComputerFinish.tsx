/** The GM's button that has the computer play both sides to the end. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { unwrap } from "../../../api/client.ts";
import { write } from "../../../session/write.ts";
import { Button } from "../../../ui/Button.tsx";
import { Confirm } from "../../../ui/Dialog.tsx";
import type { BattleStore } from "../state/store.ts";

const URL = "/api/games/{game}/battles/{battle}/computer";

export function ComputerFinish({ store }: { store: BattleStore }) {
  const { session, session: { api, game, connection } } = store;
  const request = { params: { path: { game, battle: store.id } } };
  const finishing = useSignal(false);

  // This state is not in the view, so ask again: another GM or a restart may have changed it.
  useEffect(() => {
    unwrap(api.GET(URL, request)).then((state) => finishing.value = state.finishing, () => {});
  }, [connection.value, store.battle.turn, store.battle.round]);

  // The switch is not a command, so it waits here for the commands that were given before it.
  const set = (on: boolean) =>
    session.inputs.add(() =>
      write(session, {
        what: on ? "Let the computer finish" : "Stop the computer",
        send: () => on ? api.PUT(URL, request) : api.DELETE(URL, request),
        done: () => on ? "The computer is playing." : "The computer has stopped.",
        show: (now) => finishing.value = now.finishing,
      }), () => !session.outbox.waiting.value.length);

  return finishing.value
    ? <Button look="danger" onPress={() => set(false)}>Stop the computer</Button>
    : (
      <Confirm
        consequence="The computer plays both sides until the fighting ends. You can stop it at any time."
        onConfirm={() => set(true)}
      >
        Let the computer finish
      </Confirm>
    );
}

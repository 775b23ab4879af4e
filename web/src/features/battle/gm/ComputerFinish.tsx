/** The GM's button that has the computer play both sides to the end. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { unwrap } from "../../../api/client.ts";
import { Button } from "../../../ui/Button.tsx";
import { Confirm } from "../../../ui/Dialog.tsx";
import { attempt } from "../../../ui/Toast.tsx";
import type { BattleStore } from "../state/store.ts";

const URL = "/api/games/{game}/battles/{battle}/computer";

export function ComputerFinish({ store }: { store: BattleStore }) {
  const { api, game, connection } = store.session;
  const request = { params: { path: { game, battle: store.id } } };
  const finishing = useSignal(false);

  // This state is not in the view, so ask again: another GM or a restart may have changed it.
  useEffect(() => {
    unwrap(api.GET(URL, request)).then((state) => finishing.value = state.finishing, () => {});
  }, [connection.value, store.battle.turn, store.battle.round]);

  const set = (on: boolean) =>
    attempt(async () => {
      const now = await unwrap(on ? api.PUT(URL, request) : api.DELETE(URL, request));
      finishing.value = now.finishing;
    });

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

/** The GM has the computer play both sides. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { answer } from "../../../api/client.ts";
import { Button } from "../../../ui/Button.tsx";
import { Confirm } from "../../../ui/Dialog.tsx";
import { attempt } from "../../../ui/Toast.tsx";
import type { Table } from "../state/store.ts";

const URL = "/api/games/{game}/battles/{battle}/computer";

export function Finishing({ table }: { table: Table }) {
  const { api, game, connection } = table.session;
  const request = { params: { path: { game, battle: table.id } } };
  const finishing = useSignal(false);

  // It is in no view. Another GM may have started it, and a restart of the server stops it.
  useEffect(() => {
    answer(api.GET(URL, request)).then((it) => finishing.value = it.finishing, () => {});
  }, [connection.value, table.battle.turn, table.battle.round]);

  const set = (on: boolean) =>
    attempt(async () => {
      const now = await answer(on ? api.PUT(URL, request) : api.DELETE(URL, request));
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

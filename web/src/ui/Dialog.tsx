import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} class="dialog" aria-label={title} onCancel={onClose}>
      <header>
        <h2>{title}</h2>
        <Button look="quiet" label="Close" onPress={onClose}>✕</Button>
      </header>
      {children}
    </dialog>
  );
}

interface ConfirmProps {
  /** The button's text, and that of the one that confirms. */
  children: string;
  consequence: string;
  onConfirm(): void;
  whyNot?: string | false;
  look?: "primary" | "danger";
}

/** A button for what cannot be undone. */
export function Confirm({ children, consequence, onConfirm, whyNot, look }: ConfirmProps) {
  const asking = useSignal(false);
  const close = () => asking.value = false;
  return (
    <>
      <Button look={look} whyNot={whyNot} onPress={() => asking.value = true}>{children}</Button>
      {asking.value && (
        <Dialog title={`${children}?`} onClose={close}>
          <p>{consequence}</p>
          <div class="row end">
            <Button onPress={close}>Cancel</Button>
            <Button
              look="primary"
              onPress={() => {
                close();
                onConfirm();
              }}
            >
              {children}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { Form } from "./forms/fields.tsx";

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // The first field that has yet to be filled in.
    element.querySelector<HTMLElement>(":is(input, textarea):invalid")?.focus();
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-label={title}
      onCancel={onClose}
    >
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
  /** Without one, it does not ask. */
  consequence: string | false;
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
      <Button
        look={look}
        whyNot={whyNot}
        onPress={consequence ? () => asking.value = true : onConfirm}
      >
        {children}
      </Button>
      {asking.value && (
        <Dialog title={`${children}?`} onClose={close}>
          {consequence && <p>{consequence}</p>}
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

interface FormButtonProps {
  label: string;
  /** The text of the button that submits. */
  verb: string;
  /** Says whether it went through. If not, the form stays as it is. */
  onSubmit(): Promise<boolean>;
  children: ComponentChildren;
  /** What has forms of its own, and so cannot be inside this one. */
  beside?: ComponentChildren;
}

/** A button that opens a small form. */
export function FormButton({ label, verb, onSubmit, children, beside }: FormButtonProps) {
  const open = useSignal(false);
  const waiting = useSignal(false);
  const close = () => open.value = false;

  async function submit() {
    if (waiting.value) return;
    waiting.value = true;
    try {
      if (await onSubmit()) close();
    } finally {
      waiting.value = false;
    }
  }

  return (
    <>
      <Button onPress={() => open.value = true}>{label}</Button>
      {open.value && (
        <Dialog title={label} onClose={close}>
          {beside}
          <Form class="stack" onSubmit={submit}>
            {children}
            <div class="row end">
              <span role="status">{waiting.value && "Waiting for the server…"}</span>
              <Button submit look="primary" whyNot={waiting.value && "It is already on its way."}>
                {verb}
              </Button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}

import { computed, signal, useSignal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { Form } from "./forms/fields.tsx";

/** The open dialogs, with the topmost last. */
const openDialogs = signal<HTMLDialogElement[]>([]);
export const isDialogOpen = computed(() => openDialogs.value.length > 0);

/** Messages to show inside the topmost dialog, since a modal dialog disables all outside it. */
export const DialogMessages = createContext<ComponentChildren>(null);

interface Props {
  title: string;
  onClose(): void;
  wide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const messages = useContext(DialogMessages);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Focus the first field that still needs a value.
    element.querySelector<HTMLElement>(":is(input, textarea):invalid")?.focus();
    openDialogs.value = [...openDialogs.value, element];
    return () => {
      element.close();
      openDialogs.value = openDialogs.value.filter((other) => other !== element);
    };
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
      {openDialogs.value.at(-1) === dialog.current && messages}
      {children}
    </dialog>
  );
}

interface ConfirmProps {
  /** The label of both this button and the one that confirms. */
  children: string;
  /** The warning to confirm. If false, the button acts without asking. */
  consequence: string | false;
  onConfirm(): void;
  whyNot?: string | false;
  look?: "primary" | "danger";
}

/** A button that asks for confirmation, for actions that cannot be undone. */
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

interface FormProps {
  /** The label of the submit button. */
  verb: string;
  onSubmit(): void;
  /** Disables the submit button, with a reason. */
  whyNot?: string | false;
  children: ComponentChildren;
  /** Content that has forms of its own, and so must be outside this form. */
  beside?: ComponentChildren;
  /** Further buttons, before the submit button. */
  buttons?: ComponentChildren;
}

export function FormDialog(
  { verb, onSubmit, whyNot, children, beside, buttons, ...dialog }: Props & FormProps,
) {
  return (
    <Dialog {...dialog}>
      {beside}
      <Form class="stack" onSubmit={onSubmit}>
        {children}
        <div class="row end">
          {buttons}
          <Button submit look="primary" whyNot={whyNot}>{verb}</Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface FormButtonProps extends FormProps {
  label: string;
  title?: string;
  /** Resolves to whether it succeeded. If not, the dialog stays open. */
  onSubmit(): Promise<boolean>;
}

export function FormButton({ label, title = label, onSubmit, ...form }: FormButtonProps) {
  const open = useSignal(false);
  const close = () => open.value = false;

  async function submit() {
    if (await onSubmit()) close();
  }

  return (
    <>
      <Button onPress={() => open.value = true}>{label}</Button>
      {open.value && <FormDialog {...form} title={title} onSubmit={submit} onClose={close} />}
    </>
  );
}

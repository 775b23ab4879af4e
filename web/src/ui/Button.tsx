import type { ComponentChildren } from "preact";
import { notify } from "./Toast.tsx";

interface Props {
  children: ComponentChildren;
  onPress?(): void;
  /** Disables the button, with a reason. It stays focusable, and shows the reason when pressed. */
  whyNot?: string | false;
  look?: "primary" | "danger" | "quiet" | "offer";
  pressed?: boolean;
  /** The accessible name, for a button whose content is an icon. */
  label?: string;
  hint?: string;
  submit?: boolean;
  /** Count both clicks of a double click, and each repeat of a held key. */
  repeats?: boolean;
}

export function Button(props: Props) {
  const { children, onPress, whyNot, look, pressed, label, hint, submit, repeats } = props;

  function press(event: MouseEvent) {
    const doubled = event.detail > 1 && !repeats;
    if (whyNot || doubled) event.preventDefault();
    if (whyNot) notify(whyNot);
    else if (!doubled) onPress?.();
  }

  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look ?? ""}`}
      aria-disabled={whyNot ? true : undefined}
      aria-pressed={pressed}
      aria-label={label}
      title={whyNot || hint || label}
      onClick={press}
      onKeyDown={(event) =>
        event.repeat && event.key === "Enter" && !repeats && event.preventDefault()}
    >
      {children}
    </button>
  );
}

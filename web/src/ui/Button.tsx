import type { ComponentChildren } from "preact";
import { notify } from "./Toast.tsx";

interface Props {
  children: ComponentChildren;
  onPress?(): void;
  /** Why it cannot be pressed. It stays focusable, and says so when tried. */
  whyNot?: string | false;
  look?: "primary" | "danger" | "quiet" | "offer";
  pressed?: boolean;
  /** Its name, where the content is a picture. */
  label?: string;
  hint?: string;
  /** It submits its form. */
  submit?: boolean;
  /** Each click of a double click counts, and so does each repeat of a key that is held. */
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

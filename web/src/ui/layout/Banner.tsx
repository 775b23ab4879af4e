import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  /** "yours" if play waits for this seat, and "ready" if the seat has said that it is ready. */
  mood?: "yours" | "ready";
  style?: Record<string, string>;
  children: ComponentChildren;
}

/** The top of the side panel, which says whose move it is. */
export function Banner({ title, mood, style, children }: Props) {
  return (
    <section class={`status ${mood ?? ""}`} style={style}>
      <h2 aria-live="polite">{title}</h2>
      {children}
    </section>
  );
}

import { notify } from "./Toast.tsx";

/** Copies text with `execCommand`, since the clipboard API is missing over plain HTTP. */
export function copy(text: string, what: string) {
  addEventListener("copy", (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  if (document.execCommand("copy")) notify(`Copied ${what}.`);
  else notify("This browser would not copy it. Select the text, and copy it yourself.", true);
}

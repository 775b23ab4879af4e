import { notify } from "./Toast.tsx";

/** The clipboard API is missing over plain HTTP, where this older way still works. */
export function copy(text: string, what: string) {
  addEventListener("copy", (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }, { once: true });
  if (document.execCommand("copy")) notify(`Copied ${what}.`);
  else notify("This browser would not copy it. Select the text, and copy it yourself.", true);
}

/** For a control whose next step is taken on the board, so that the keyboard is already there. */
export function focusBoard() {
  document.querySelector<HTMLElement>(".board [role=application]")?.focus();
}

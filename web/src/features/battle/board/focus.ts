/** Moves the keyboard focus to the board, for controls whose next step happens there. */
export function focusBoard() {
  document.querySelector<HTMLElement>(".board [role=application]")?.focus();
}

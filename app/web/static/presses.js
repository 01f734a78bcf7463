// Keeps a control from changing under the hand.

import { el } from "./dom.js";

/** The longest gap between the two taps of a double tap, in milliseconds. */
export const DOUBLE_TAP = 450;

/** Each `.button` and `.once` takes a double tap as one, unless it is marked `.repeats`. */
export function steadyControls() {
  // A button that took the focus from a click would also take the next Enter, which is meant for the word.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest(".shield, :is(#bar, .table) .button")) event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const once = event.target.closest(":is(.button, .once):not(.repeats)");
    if (once && event.detail > 0) shield(event);
  });
}

/** Cover the spot that was pressed for a moment, since another control may have taken the first one's place. */
function shield({ clientX, clientY }) {
  const cover = el("div.shield", { popover: "manual", "--x": `${clientX}px`, "--y": `${clientY}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(cover); // all outside a dialog is inert
  cover.showPopover();
  setTimeout(() => cover.remove(), DOUBLE_TAP);
}

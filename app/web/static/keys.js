// The keyboard, for a whole screen.

import { typedLetters } from "./letters.js";

export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * `actionFor(key, event, letter)` gives what a key does, if anything. A letter comes as "letter" with its capital, and
 * Enter with Ctrl as "Ctrl+Enter". Dialogs and fields keep their keys, and buttons and links their Enter and Space,
 * unless they are pieces.
 */
export function onKeys(signal, actionFor) {
  const listener = (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const letters = typedLetters(event);
    const key = letters.length ? "letter" : modified ? `Ctrl+${event.key}` : event.key;
    const presses = (key === "Enter" || key === " ") && event.target.matches("button:not(.piece), a, summary");
    if (presses || event.target.closest("dialog, input, select")) return;
    for (const letter of letters.length ? letters : [null]) {
      const action = actionFor(key, event, letter);
      if (!action) return;
      event.preventDefault();
      if (!(event.repeat && key.endsWith("Enter"))) action();
    }
  };
  document.addEventListener("keydown", listener, { signal });
}

/** The cell that an arrow key leads to on a square board. */
export function stepFrom(cell, key, size) {
  const within = (place) => Math.min(Math.max(place, 0), size - 1);
  return within(Math.floor(cell / size) + ARROWS[key][0]) * size + within((cell % size) + ARROWS[key][1]);
}

/** Make one cell the board's only stop for the Tab key, and focus it. */
export function rove(cells, cell) {
  cells.forEach((node, place) => (node.tabIndex = place === cell ? 0 : -1));
  cells[cell].focus({ preventScroll: true });
}

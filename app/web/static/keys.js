// The keyboard, for a whole screen.

export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * `actionFor(key, event)` gives what a key does, if anything. A letter comes as "letter", and Enter with Ctrl as
 * "Ctrl+Enter". Dialogs and fields keep their keys, and buttons and links their Enter and Space, unless they are pieces.
 */
export function onKeys(signal, actionFor) {
  const listener = (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const key = modified ? `Ctrl+${event.key}` : /^[a-z]$/i.test(event.key) ? "letter" : event.key;
    const presses = (key === "Enter" || key === " ") && event.target.matches("button:not(.piece), a, summary");
    if (presses || event.target.closest("dialog, input, select")) return;
    const action = actionFor(key, event);
    if (!action) return;
    event.preventDefault();
    if (!(event.repeat && key.endsWith("Enter"))) action();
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

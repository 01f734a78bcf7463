// Dragging LUCKY's cards with a mouse or a finger.

import { el, set } from "./dom.js";

/** How far a press may wander and still be a tap, in pixels. */
const SLOP = 10;

/**
 * `begin(piece)` is asked when a `.piece` is pressed, and returns null if it cannot be dragged. Otherwise it returns a
 * map from each node that the piece may be dropped on to a function, which is called with the point of the drop.
 */
export function allowDragging(root, signal, begin) {
  let justDragged = false;

  function follow(press, piece, targets) {
    const dragging = new AbortController();
    const options = { signal: AbortSignal.any([signal, dragging.signal]) };
    const copy = el("div.dragged", piece.querySelector(".card").cloneNode(true));
    const under = ({ clientX, clientY }) =>
      [...targets.keys()].find((node) => node.contains(document.elementFromPoint(clientX, clientY)));
    const offer = (over) => targets.forEach((_, node) => set(node, { "data-drop": node === over ? "over" : "open" }));
    const listen = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), options);

    listen("pointermove", (event) => {
      if (!copy.isConnected && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLOP) return;
      root.append(set(copy, { "--x": `${event.clientX}px`, "--y": `${event.clientY}px` }));
      offer(under(event));
    });
    listen("pointerup", (event) => {
      justDragged = copy.isConnected;
      if (justDragged) targets.get(under(event))?.(event);
      finish();
    });
    listen("pointercancel", finish);

    function finish() {
      dragging.abort();
      copy.remove();
      targets.forEach((_, node) => set(node, { "data-drop": null }));
    }
  }

  root.addEventListener("pointerdown", (event) => {
    justDragged = false;
    const piece = event.isPrimary && event.button === 0 && event.target.closest(".piece");
    const targets = piece && begin(piece);
    if (targets) follow(event, piece, targets);
  });
  // A drag that ends where it began would also be a click.
  root.addEventListener("click", (event) => justDragged && event.detail > 0 && event.stopPropagation(), true);
}

/** The place in the tray's draft at which a card that is dropped at a point belongs. */
export function placeInTray(tray, { clientX, clientY }) {
  const isAhead = ({ left, right, top, bottom }) => {
    const { top: first, bottom: last } = tray.querySelector(".set-out").getBoundingClientRect();
    const down = Math.min(Math.max(clientY, first), last);
    return down > bottom + SLOP || (down >= top - SLOP && clientX > (left + right) / 2);
  };
  return [...tray.querySelectorAll("[data-place]")].filter((node) => isAhead(node.getBoundingClientRect())).length;
}

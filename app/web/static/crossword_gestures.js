// Tapping, dragging and typing tiles, in every crossword game.

import { button, el, set } from "./dom.js";
import { ARROWS } from "./keys.js";
import { tile } from "./pieces.js";
import { DOUBLE_TAP } from "./presses.js";

/** How far a press must move to be a drag, in pixels. */
const DRAG = 8;

export const PLACING_PROMPT = "Drag tiles to the board, or choose a square and type or tap them.";

export const tileButtons = (session, placing, rack) => [
  button(".repeats", "Undo", () => session.act(() => placing.undo())),
  button(".repeats", "Shuffle", () => rack.shuffle()),
];

/** What a key does to the tiles, if anything. The arguments after `placing` are those of `onKeys`. */
export function placingKey(placing, key, event, letter) {
  if (key === " ") return !event.target.matches(".slot") && (() => placing.space());
  if (key in ARROWS) return () => placing.arrow(key);
  if (key === "letter") return () => placing.type(letter, event.shiftKey);
  return { Backspace: () => placing.undo(), Escape: () => placing.clear() }[key];
}

export function listenToPointer(session, placing) {
  const { board, rack } = placing;
  let [dragged, lastTap] = [false, {}];

  /** The second half of a double tap must not undo what the first did with a tile. Nor is a drag's end a tap. */
  function tap(event, movesTile, action) {
    const { currentTarget: node, timeStamp: time, detail: byPointer } = event;
    const repeated = node === lastTap.node && lastTap.movesTile && time - lastTap.time < DOUBLE_TAP;
    if (byPointer && (dragged || repeated)) return;
    lastTap = { node, time, movesTile };
    session.act(action);
  }

  rack.ontap = (slot, event) => tap(event, true, () => placing.tapSlot(slot));
  board.cells.forEach((node, square) => {
    node.onclick = (event) => tap(event, placing.movesTileAt(square), () => placing.tapSquare(square));
  });

  function press(event) {
    if (!event.isPrimary || event.button) return;
    dragged = false;
    const placed = placing.on(squareOf(event.target));
    const slot = placed?.slot ?? rack.slots.find((one) => one.node.contains(event.target) && !placing.isUsed(one));
    if (slot && session.myMove) follow(event, slot, placed);
  }

  function follow(start, slot, placed) {
    const source = placed ? board.cells[placed.square] : slot.node;
    const ghost = el(
      "div.dragged-tile",
      { "data-by": start.pointerType },
      tile(placed?.letter ?? slot.kind, rack.values),
    );
    const ending = new AbortController();
    let over = null;
    const listen = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === start.pointerId && listener(event), ending);

    function end() {
      ending.abort();
      ghost.remove();
      source.classList.remove("lifted");
      over?.classList.remove("landing");
    }

    listen("pointermove", ({ clientX: x, clientY: y }) => {
      if (!session.myMove || session.signal.aborted) return end();
      if (!dragged && Math.hypot(x - start.clientX, y - start.clientY) < DRAG) return;
      if (!dragged) document.body.append(ghost);
      dragged = true;
      source.classList.add("lifted");
      set(ghost, { "--x": `${x}px`, "--y": `${y}px` });
      over?.classList.remove("landing");
      over = landingAt(x, y);
      over?.classList.add("landing");
    });
    listen("pointercancel", end);
    listen("pointerup", () => {
      end();
      if (dragged) session.act(() => land(slot, over));
    });
  }

  /** The square or the slot under a point. The thin gaps between them count as the nearest. */
  function landingAt(x, y) {
    const under = document.elementFromPoint(x, y)?.closest(".squares, .rack");
    const distance = (node) => {
      const { left, top, width, height } = node.getBoundingClientRect();
      return Math.hypot(left + width / 2 - x, top + height / 2 - y);
    };
    return [...(under?.children ?? [])].reduce(
      (best, node) => (best && distance(best) < distance(node) ? best : node),
      null,
    );
  }

  /** A tile that is let go anywhere but on a square goes back to the rack. */
  function land(slot, node) {
    if (squareOf(node) !== null) return placing.drop(slot, squareOf(node));
    const place = rack.slots.findIndex((other) => other.node === node);
    if (place >= 0) rack.move(slot, place);
    const placed = placing.pending.find((one) => one.slot === slot);
    return placed && placing.takeBack(placed);
  }

  board.node.addEventListener("pointerdown", press);
  rack.node.addEventListener("pointerdown", press);
}

function squareOf(node) {
  const square = node?.closest("[data-square]");
  return square ? Number(square.dataset.square) : null;
}

// Turns what a finger or a mouse does on Unscrabbled's grid into taps and drags.

import { DOUBLE_TAP } from "./presses.js";

/**
 * A drag takes a tile when it enters a diamond of this radius around the tile's centre, in tiles. So a straight drag
 * takes every tile on its way, and a diagonal passes between its neighbours.
 */
const REACH = 0.48;
/** A fast drag is reported as a few far-apart points, so the line between them is tried at this spacing. */
const STRIDE = 0.05;

/**
 * `begin(cell)` is called at each press. It returns null to ignore the press, or else what to call as it goes on:
 * `press(cell)` and then `tap(cell)`, or `drag(cell)` from the first tile, `glide(cell)` for each later one, and
 * `drop(onLastTile)`. `stray(outside)` tells that a drag has left the grid or come back, and `cancel()` that it ended
 * there.
 */
export function watchGestures({ grid, size }, begin) {
  let [gesture, lastLift] = [null, null];

  function pointOf(event) {
    const box = grid.getBoundingClientRect();
    return [(size * (event.clientX - box.left)) / box.width, (size * (event.clientY - box.top)) / box.height];
  }

  const cellAt = ([x, y]) =>
    Math.min(x, y) >= 0 && Math.max(x, y) < size ? Math.floor(y) * size + Math.floor(x) : null;

  function pass([x, y]) {
    const cell = cellAt([x, y]);
    if (cell === null || cell === gesture.cell || Math.abs((x % 1) - 0.5) + Math.abs((y % 1) - 0.5) > REACH) return;
    if (!gesture.dragging) gesture.on.drag(gesture.cell);
    Object.assign(gesture, { cell, dragging: true });
    gesture.on.glide(cell);
  }

  function follow(event) {
    const [from, to] = [gesture.point, pointOf(event)];
    const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE);
    for (let step = 1; step <= steps; step++)
      pass(from.map((start, axis) => start + ((to[axis] - start) * step) / steps));
    const outside = cellAt(to) === null;
    if (outside !== gesture.outside) gesture.on.stray(outside);
    Object.assign(gesture, { point: to, outside });
  }

  const isOurs = (event) => gesture?.pointer === event.pointerId;

  grid.onpointerdown = (event) => {
    const point = pointOf(event);
    const cell = cellAt(point);
    if (cell === null || event.button || !event.isPrimary) return;
    const repeated = cell === lastLift?.cell && event.timeStamp - lastLift.time < DOUBLE_TAP;
    const on = begin(cell);
    gesture = on && { on, cell, point, repeated, pointer: event.pointerId, outside: false };
    if (!gesture) return;
    grid.setPointerCapture(event.pointerId);
    if (!repeated) on.press(cell);
  };
  grid.onpointermove = (event) => {
    if (!isOurs(event)) return;
    // The browser gives one event for each frame, and keeps in it the points at which a drag turned.
    [...(event.getCoalescedEvents?.() ?? []), event].forEach(follow);
  };
  grid.onpointerup = (event) => {
    if (!isOurs(event)) return;
    follow(event);
    const { on, cell, point, outside, dragging, repeated } = gesture;
    gesture = null;
    if (!repeated || dragging) lastLift = { cell, time: event.timeStamp };
    if (outside) on.cancel();
    else if (dragging) on.drop(cellAt(point) === cell);
    else if (!repeated) on.tap(cell);
  };
  grid.onpointercancel = (event) => {
    if (!isOurs(event)) return;
    gesture.on.cancel();
    gesture = null;
  };
}
